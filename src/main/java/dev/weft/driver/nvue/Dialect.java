package dev.weft.driver.nvue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** The configuration keys and values that differ between releases of Cumulus Linux. */
enum Dialect {
    UP_TO_5_14("enable", "on", "off", "ip"),
    FROM_5_15("state", "enabled", "disabled", "ipv4");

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

    ObjectNode enable(ObjectNode feature) {
        return feature.put(switchKey, on);
    }

    /** Puts a feature back to the switch's default. */
    void unset(ObjectNode feature) {
        feature.remove(switchKey);
    }

    boolean isEnabled(JsonNode feature) {
        return feature.path(switchKey).asText().equals(on);
    }

    String flag(boolean value) {
        return value ? on : off;
    }

    /** Returns the part of an interface's configuration that contains its {@code vrf} setting. */
    ObjectNode vrfHolder(ObjectNode link) {
        return this == FROM_5_15 ? link : link.withObjectProperty(ip);
    }

    String vrfOf(JsonNode link) {
        return (this == FROM_5_15 ? link : link.path(ip)).path("vrf").asText("default");
    }
}
