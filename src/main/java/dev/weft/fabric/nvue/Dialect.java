package dev.weft.fabric.nvue;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.device.DeviceUnavailable;
import dev.weft.net.InvalidValue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The spellings that differ between releases. */
enum Dialect {
    UP_TO_5_14("enable", "on", "off", "ip"),
    FROM_5_15("state", "enabled", "disabled", "ipv4");

    private static final Pattern RELEASE = Pattern.compile("\\b([0-9]{1,2})\\.([0-9]{1,3})\\.[0-9]");

    private final String switchKey;
    private final String on;
    private final String off;
    final String ip;

    Dialect(String switchKey, String on, String off, String ip) {
        this.switchKey = switchKey;
        this.on = on;
        this.off = off;
        this.ip = ip;
    }

    /** The release has stood in three places of {@code GET /system}. */
    static Dialect of(JsonNode system) {
        String release = Stream.of("/version/product-release", "/product-release", "/build")
                .map(at -> system.at(at).asText(""))
                .collect(joining(" "));
        Matcher number = RELEASE.matcher(release);
        if (!number.find() || !number.group(1).equals("5")) {
            throw new DeviceUnavailable(
                    "its release, " + InvalidValue.quote(release.strip()) + ", is not Cumulus Linux 5");
        }
        return Integer.parseInt(number.group(2)) < 15 ? UP_TO_5_14 : FROM_5_15;
    }

    ObjectNode enable(ObjectNode feature) {
        return feature.put(switchKey, on);
    }

    boolean isEnabled(JsonNode feature) {
        return feature.path(switchKey).asText().equals(on);
    }

    boolean isDisabled(JsonNode feature) {
        return feature.path(switchKey).asText().equals(off);
    }

    String flag(boolean value) {
        return value ? on : off;
    }

    /** The object of an interface that holds its {@code vrf}. */
    ObjectNode vrfHolder(ObjectNode link) {
        return this == FROM_5_15 ? link : link.withObjectProperty(ip);
    }

    String vrfOf(JsonNode link) {
        return (this == FROM_5_15 ? link : link.path(ip)).path("vrf").asText("default");
    }
}
