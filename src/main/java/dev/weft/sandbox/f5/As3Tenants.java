package dev.weft.sandbox.f5;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.sim.Denied;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * AS3's stored declarations. They are kept apart from the device's objects: editing those objects does not change a
 * declaration, and AS3 compares the two only when a tenant is declared.
 */
final class As3Tenants {
    private static final String STORED = "tenant/";

    private final Configuration device;

    /** Recreates missing objects, because a saved sandbox may contain a declaration without them. */
    As3Tenants(Configuration device) {
        this.device = device;
        stored().forEach((name, declared) -> {
            if (device.find(Configuration.PARTITIONS + "/" + name).isEmpty()) {
                TenantTranslation.of(name, declared).forEach(device::put);
            }
        });
    }

    Map<String, JsonNode> stored() {
        return device.journal()
                .under(STORED)
                .collect(toMap(
                        row -> row.path("name").asText(),
                        row -> row.path("declared"),
                        (one, other) -> one,
                        TreeMap::new));
    }

    /** Replaces the whole tenant, and gives the result of AS3's task. */
    ObjectNode declare(String name, JsonNode declared) {
        Map<String, ObjectNode> wanted;
        try {
            wanted = TenantTranslation.of(name, declared);
        } catch (Denied invalid) {
            ObjectNode result = result(422, "declaration is invalid");
            result.putArray("errors").add(invalid.getMessage());
            return result;
        }
        try {
            wanted.values().forEach(device::requireReferences);
        } catch (Denied refused) {
            return failed(String.valueOf(refused.getMessage()));
        }
        Map<String, ObjectNode> held = objectsOf(name);
        Map<String, ObjectNode> changed = new LinkedHashMap<>(wanted);
        held.forEach((path, object) ->
                changed.computeIfPresent(path, (same, its) -> asCompared(its).equals(asCompared(object)) ? null : its));
        changed.forEach(device::put);
        held.keySet().removeAll(wanted.keySet());
        held.keySet().forEach(device::remove);
        ObjectNode row = JsonNodeFactory.instance.objectNode().put("name", name).set("declared", declared);
        device.journal().put(STORED + name, wanted.isEmpty() ? null : row);
        return result(200, changed.isEmpty() && held.isEmpty() ? "no change" : "success");
    }

    /** AS3 has no property for a rule's status or schedule, so it neither sees nor undoes an edit of these. */
    private static JsonNode asCompared(ObjectNode object) {
        ObjectNode copy = object.deepCopy();
        copy.path("rules").forEach(rule -> {
            if (rule instanceof ObjectNode fields) {
                fields.remove(List.of("status", "schedule"));
            }
        });
        return copy;
    }

    private Map<String, ObjectNode> objectsOf(String tenant) {
        Map<String, ObjectNode> objects = new HashMap<>();
        for (String collection : Configuration.COLLECTIONS) {
            String owner = collection.equals(Configuration.PARTITIONS) ? "name" : "partition";
            device.list(collection).stream()
                    .filter(object -> object.path(owner).asText().equals(tenant))
                    .forEach(object -> objects.put(Configuration.pathOf(collection, object), object));
        }
        return objects;
    }

    /** AS3 reports 422 for every failure that has no code of its own, including a timeout of the device. */
    static ObjectNode failed(String cause) {
        return result(422, "declaration failed").put("response", cause);
    }

    static ObjectNode result(int code, String message) {
        return JsonNodeFactory.instance.objectNode().put("code", code).put("message", message);
    }
}
