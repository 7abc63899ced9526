package dev.weft.driver.nvue;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.ConfigPart;
import dev.weft.platform.device.ConfigLines;
import dev.weft.platform.device.DeviceJson;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Divides a switch's whole configuration into parts, and says how much of each the neutral model expresses. */
record SwitchAccount(SwitchConfig config, ExpectedConfig expected) {
    /** The beginning of a line that names its part: one interface, VRF, VLAN, list or service. */
    private static final Pattern PART = Pattern.compile("(bridge domain \\S+ vlan|router policy \\S+|service dhcp-relay"
            + "|vrf default router bgp neighbor|interface|vrf|acl|router|service|system) [^\\s\"]+|[^\\s\"]+|");

    Stream<ConfigPart> parts() {
        PlainRouting routing = new PlainRouting(config);
        Predicate<String> counts = line -> !HarmlessSettings.include(line) && !routing.includes(line);
        Map<String, List<String>> remainders = byPart(ConfigLines.without(config.tree(), expected.tree()), counts);
        // An ACL can have thousands of lines, and is no object's part, so only its remainder matters.
        ObjectNode ofObjects = DeviceJson.object();
        Stream.of("interface", "vrf", "bridge")
                .filter(config.tree()::has)
                .forEach(key -> ofObjects.set(key, config.tree().get(key)));
        Map<String, List<String>> contents = byPart(ConfigLines.of(ofObjects), counts);
        contents.keySet().removeIf(path -> expected.subjectOf(path) == null);
        remainders.forEach(contents::putIfAbsent);
        return contents.entrySet().stream()
                .map(part -> new ConfigPart(
                        config.name().value(),
                        part.getKey(),
                        expected.subjectOf(part.getKey()),
                        part.getValue(),
                        remainders.getOrDefault(part.getKey(), List.of())));
    }

    private static Map<String, List<String>> byPart(List<String> lines, Predicate<String> counts) {
        return lines.stream()
                .filter(counts)
                .collect(groupingBy(
                        line -> PART.matcher(line)
                                .results()
                                .findFirst()
                                .orElseThrow()
                                .group(),
                        TreeMap::new,
                        toList()));
    }
}
