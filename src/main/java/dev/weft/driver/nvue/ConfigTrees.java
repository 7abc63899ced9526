package dev.weft.driver.nvue;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.ConfigDiff;
import dev.weft.domain.ethernet.ConfigDiff.Setting;
import dev.weft.platform.device.DeviceJson;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares and changes configuration trees, setting by setting. */
final class ConfigTrees {
    private static final Pattern CARRIES_SESSIONS = Pattern.compile(
            "router bgp .*|vrf default router bgp neighbor .*|interface \\S+ (ip|ipv4) address .*|nve .*");

    private ConfigTrees() {}

    static ConfigDiff between(JsonNode before, JsonNode after) {
        Set<Setting> old = settings(before);
        Set<Setting> next = settings(after);
        List<Setting> removed = old.stream().filter(it -> !next.contains(it)).toList();
        return new ConfigDiff(
                removed,
                next.stream().filter(it -> !old.contains(it)).toList(),
                removed.stream()
                        .anyMatch(it -> CARRIES_SESSIONS.matcher(it.toString()).matches()));
    }

    /**
     * Applies a diff to a copy of the tree. Settings that others have made since the diff was computed are kept, even
     * under the same keys.
     */
    static ObjectNode with(ObjectNode tree, ConfigDiff difference) {
        ObjectNode next = tree.deepCopy();
        Set<Setting> held = settings(tree);
        difference.removed().stream()
                .filter(held::contains)
                .forEach(setting -> SwitchConfig.prune(next, setting.path().toArray(String[]::new)));
        for (Setting setting : difference.added()) {
            ObjectNode parent = next;
            List<String> path = setting.path();
            for (String key : path.subList(0, path.size() - 1)) {
                parent = parent.withObjectProperty(key);
            }
            String last = path.get(path.size() - 1);
            if (setting.value().equals("{}")) {
                parent.withObjectProperty(last);
            } else {
                parent.set(last, DeviceJson.parse(setting.value()));
            }
        }
        return next;
    }

    private static Set<Setting> settings(JsonNode tree) {
        return tree.propertyStream()
                .flatMap(child -> below(List.of(child.getKey()), child.getValue()))
                .collect(toCollection(LinkedHashSet::new));
    }

    private static Stream<Setting> below(List<String> path, JsonNode node) {
        return !node.isObject() || node.isEmpty()
                ? Stream.of(new Setting(path, node.toString()))
                : node.propertyStream()
                        .flatMap(child -> below(
                                Stream.concat(path.stream(), Stream.of(child.getKey()))
                                        .toList(),
                                child.getValue()));
    }
}
