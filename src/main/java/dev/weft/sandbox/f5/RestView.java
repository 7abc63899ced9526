package dev.weft.sandbox.f5;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * Renders objects as iControl REST returns them: with extra fields of its own, and with rules, members and interfaces
 * behind a reference.
 *
 * @param expanded whether the request asked for the items of those references
 */
record RestView(Configuration device, boolean expanded) {

    /** One object, or a collection. An empty collection has no {@code items}. */
    ObjectNode read(String path) {
        String kind = "tm:" + path.replace('/', ':');
        return device.find(path)
                .map(object -> object.deepCopy().put("kind", kind + ":state"))
                .orElseGet(() -> {
                    ObjectNode all = JsonNodeFactory.instance.objectNode().put("kind", kind + ":collectionstate");
                    device.list(path)
                            .forEach(object -> all.withArrayProperty("items").add(show(path, object)));
                    return all;
                });
    }

    private ObjectNode show(String collection, JsonNode object) {
        ObjectNode shown = decorated(object);
        if (collection.equals(Configuration.VLANS)) {
            refer(shown, "interfaces", device.list(Configuration.interfacesOf(object)));
        } else if (collection.equals("ltm/pool")) {
            refer(shown, "members", object.path("members"));
        } else if (collection.matches("security/.*/(policy|rule-list)")) {
            refer(shown, "rules", object.path("rules"));
            for (JsonNode rule : shown.at("/rulesReference/items")) {
                ((ObjectNode) rule).withObjectProperty("source").putObject("identity");
                ((ObjectNode) rule).withObjectProperty("destination");
            }
        }
        for (String link : List.of("vlan", "parent", "pool", "fwEnforcedPolicy")) {
            if (object.has(link)) {
                shown.putObject(link + "Reference").put("link", "https://localhost/mgmt/tm/");
            }
        }
        return shown;
    }

    private void refer(ObjectNode shown, String field, Iterable<? extends JsonNode> items) {
        shown.remove(field);
        ObjectNode reference = shown.putObject(field + "Reference").put("isSubcollection", true);
        if (expanded) {
            items.forEach(item -> reference.withArrayProperty("items").add(decorated(item)));
        }
    }

    private static ObjectNode decorated(JsonNode object) {
        return object.<ObjectNode>deepCopy()
                .put("fullPath", Configuration.fullPath(object))
                .put("generation", 1);
    }
}
