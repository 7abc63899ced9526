package dev.weft.sandbox.nvue;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Merges and validates configuration trees as NVUE does. Everything in the simulator is written for 5.15, and
 * translated for older switches.
 */
final class Trees {
    static final ObjectMapper JSON = new ObjectMapper();

    private Trees() {}

    /** Parses a JSON template in which single quotes stand for double quotes. */
    static ObjectNode of(String template, Object... values) {
        try {
            return JSON.readValue(String.format(Locale.ROOT, template, values).replace('\'', '"'), ObjectNode.class);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(template, e);
        }
    }

    /** Merges a patch into the tree. Keys that the patch omits are kept, sets gain members, and only a null deletes. */
    static void merge(ObjectNode tree, JsonNode patch) {
        patch.forEachEntry((key, value) -> {
            if (value.isNull()) {
                tree.remove(key);
            } else if (!value.isObject()) {
                tree.set(key, value);
            } else {
                merge(tree.path(key).isObject() ? (ObjectNode) tree.get(key) : tree.putObject(key), value);
                if (tree.get(key).isEmpty()
                        && !value.isEmpty()
                        && key.matches("acl|vrf|vlan|address|policy|prefix-list|route-map|control-plane|swp[0-9s]+")) {
                    tree.remove(key);
                }
            }
        });
    }

    static ObjectNode toOldDialect(JsonNode modern) {
        ObjectNode old = JSON.createObjectNode();
        modern.forEachEntry((key, value) -> {
            if (key.equals("system")) {
                old.set(key, value);
            } else if (key.equals("vrf") && value.isTextual()) {
                old.withObjectProperty("ip").set(key, value);
            } else if (value.asText().matches("enabled|disabled")) {
                old.put(key.equals("state") ? "enable" : key, value.asText().equals("enabled") ? "on" : "off");
            } else if (value.isObject()) {
                old.withObjectProperty(key.equals("ipv4") ? "ip" : key).setAll(toOldDialect(value));
            } else {
                old.set(key, value);
            }
        });
        return old;
    }

    /** What the schema of this release does not allow in a patch, if anything. */
    static Optional<String> misspelt(JsonNode whole, int minor) {
        String modes = minor < 14 ? "packet|[kmg]bps" : "packet|(kilo|mega|giga)bytes-per-second";
        if (whole.findValues("police").stream()
                .anyMatch(police -> !police.path("mode").asText("packet").matches(modes))) {
            return Optional.of("The policer's mode is not one of " + modes);
        }
        boolean old = minor < 15;
        JsonNode patch = whole.deepCopy();
        // The system's settings have had the newer spelling since 5.10.
        if (old && whole.path("system").findValue("enable") == null && patch instanceof ObjectNode root) {
            root.remove("system");
        }
        boolean wrong = old
                ? patch.has("system")
                        || patch.findValue("ipv4") != null
                        || patch.toString().matches(".*\"(en|dis)abled\".*")
                        || patch.path("interface").valueStream().anyMatch(link -> link.has("vrf"))
                : patch.findValue("enable") != null
                        || patch.toString().matches(".*:\"(on|off)\".*")
                        || patch.path("interface").valueStream().anyMatch(link -> link.has("ip"));
        return wrong ? Optional.of("Additional properties are not allowed in this release") : Optional.empty();
    }

    static List<String> keys(JsonNode set) {
        return set.propertyStream().map(Map.Entry::getKey).toList();
    }

    static String vrfOf(JsonNode link) {
        return link.path("vrf").asText(link.at("/ip/vrf").asText("default"));
    }

    /** A port in the bridge that names no VLAN carries every one. */
    static List<String> vlansOf(JsonNode config, JsonNode link) {
        JsonNode member = link.at("/bridge/domain/br_default");
        if (member.has("access")) {
            return List.of(member.get("access").asText());
        }
        return member.isMissingNode()
                ? List.of()
                : keys(
                        member.path("vlan").isEmpty()
                                ? config.at("/bridge/domain/br_default/vlan")
                                : member.get("vlan"));
    }

    /** The mistakes that surface only when a revision is applied. */
    static Stream<String> faults(JsonNode config) {
        JsonNode vlans = config.at("/bridge/domain/br_default/vlan");
        List<String> vnis = config.findValues("vni").stream()
                .flatMap(set -> keys(set).stream())
                .toList();
        Stream<String> ofLinks = config.path("interface")
                .propertyStream()
                .flatMap(entry -> Stream.of(
                                vlansOf(config, entry.getValue()).stream()
                                        .filter(vlan -> !vlans.has(vlan))
                                        .map(vlan -> "VLAN " + vlan + " is not in the bridge"),
                                Stream.of(vrfOf(entry.getValue()))
                                        .filter(vrf -> !vrf.matches("default|mgmt")
                                                && !config.path("vrf").has(vrf))
                                        .map(vrf -> "VRF " + vrf + " does not exist"),
                                keys(entry.getValue().path("acl")).stream()
                                        .filter(acl -> !config.path("acl").has(acl))
                                        .map(acl -> "ACL " + acl + " does not exist"),
                                keys(entry.getValue().at("/bond/member")).stream()
                                        .filter(port -> config.path("interface")
                                                .path(port)
                                                .has("bridge"))
                                        .map(port -> port + " is in a bond and the bridge"))
                        .flatMap(each -> each)
                        .map(fault -> entry.getKey() + ": " + fault));
        return Stream.of(
                        ofLinks,
                        new FrontPanel(config).faults(),
                        keys(config.at("/system/control-plane/acl")).stream()
                                .filter(acl -> !acl.startsWith("acl-default-")
                                        && !config.path("acl").has(acl))
                                .map(acl -> "ACL " + acl + " does not exist"),
                        danglingPolicies(config),
                        Stream.of("A VNI is used twice")
                                .filter(fault -> Set.copyOf(vnis).size() < vnis.size()))
                .flatMap(each -> each);
    }

    private static Stream<String> danglingPolicies(JsonNode config) {
        JsonNode policy = config.at("/router/policy");
        return Stream.of(
                        config.path("vrf").findValuesAsText("route-map").stream()
                                .filter(name -> !policy.path("route-map").has(name)),
                        policy.findValuesAsText("ip-prefix-list").stream()
                                .filter(name -> !policy.path("prefix-list").has(name)),
                        policy.findValuesAsText("source-vrf").stream()
                                .filter(name -> !config.path("vrf").has(name)))
                .flatMap(each -> each)
                .map(name -> name + " does not exist");
    }
}
