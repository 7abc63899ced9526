package dev.weft.driver.nvue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.device.DeviceJson;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Builds the PATCH bodies that turn one configuration into another. NVUE merges a PATCH, so a removal must be sent as a
 * null.
 */
final class PatchBuilder {
    private static final Set<String> SHARED_LISTS = Set.of("acl", "vrf", "vlan", "prefix-list", "route-map");
    private static final Set<String> THEIR_PARENTS = Set.of("policy", "system", "control-plane");

    private PatchBuilder() {}

    /**
     * Returns a patch of removals and then a patch of settings, since one PATCH may not do both to one resource. Empty
     * patches are left out.
     */
    static List<ObjectNode> between(JsonNode before, JsonNode after) {
        return Stream.of(removals(before, after), settings(before, after))
                .filter(patch -> !patch.isEmpty())
                .toList();
    }

    private static ObjectNode removals(JsonNode before, JsonNode after) {
        ObjectNode patch = DeviceJson.object();
        before.forEachEntry((key, old) -> {
            if (!after.has(key)) {
                patch.set(key, nulls(key, old));
            } else if (old.isObject() && !old.equals(after.get(key))) {
                Optional.of(removals(old, after.get(key)))
                        .filter(inner -> !inner.isEmpty())
                        .ifPresent(inner -> patch.set(key, inner));
            }
        });
        return patch;
    }

    /** Lists that Weft shares with other users are emptied member by member, and never removed as a whole. */
    private static JsonNode nulls(String key, JsonNode old) {
        if (!old.isObject() || old.isEmpty() || !(SHARED_LISTS.contains(key) || THEIR_PARENTS.contains(key))) {
            return DeviceJson.object().nullNode();
        }
        ObjectNode each = DeviceJson.object();
        old.forEachEntry(
                (name, member) -> each.set(name, THEIR_PARENTS.contains(key) ? nulls(name, member) : each.nullNode()));
        return each;
    }

    private static ObjectNode settings(JsonNode before, JsonNode after) {
        ObjectNode patch = DeviceJson.object();
        after.forEachEntry((key, next) -> {
            JsonNode old = before.path(key);
            if (next.isObject() && old.isObject()) {
                Optional.of(settings(old, next))
                        .filter(inner -> !inner.isEmpty())
                        .ifPresent(inner -> patch.set(key, inner));
            } else if (!old.toString().equals(next.toString())) {
                patch.set(key, next);
            }
        });
        return patch;
    }
}
