package dev.weft.sandbox.ndfc;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows every record of the controller as JSON, and replaces any of them without validation, as if a person had edited
 * and deployed it.
 */
record RecordEditor(Database db, Ports ports, FabricRecords others, LongSupplier clock) {
    private static final String INTERFACES = "interfaces";
    private static final List<String> ATTACHMENT_FIELDS =
            List.of("vlan", "switchPorts", "torPorts", "freeformConfig", "extensionValues", "instanceValues");

    Map<String, ObjectNode> all() {
        Map<String, ObjectNode> all = new TreeMap<>(db.recordsUnder(""));
        all.put(FabricRecords.SETTINGS, (ObjectNode) others.settings());
        all.putAll(others.links());
        for (Table table : Table.values()) {
            db.all(table).forEach(item -> {
                String key = table.word + "s/" + item.name();
                all.put(key, item.definition().deepCopy().set("config", item.config()));
                item.links()
                        .keySet()
                        .forEach(on -> item.linkOn(on, clock.getAsLong())
                                .ifPresent(link -> all.put(key + "/" + on, view(table, link))));
            });
        }
        db.roles().keySet().stream()
                .flatMap(on -> ports.on(on).values().stream())
                // The policy of a vPC's member is derived from the vPC.
                .filter(item -> !item.definition().path("policy").asText().contains("_member"))
                .forEach(item -> all.put(
                        INTERFACES + "/" + item.name(),
                        item.definition().deepCopy().retain("policy").set("nvPairs", item.config())));
        all.replaceAll((key, held) -> held.deepCopy().setAll(db.otherFieldsOf(key)));
        return all;
    }

    private static ObjectNode view(Table table, Link link) {
        ObjectNode view = Database.JSON
                .createObjectNode()
                .put("vlan", link.vlan())
                .put("switchPorts", String.join(",", link.ports()))
                .put("torPorts", link.extras().torPorts())
                .put("freeformConfig", link.freeform())
                .put("extensionValues", link.extension())
                .put("instanceValues", link.extras().instanceValues());
        return table == Table.VRFS ? view.remove(List.of("switchPorts", "torPorts")) : view;
    }

    void put(String key, @Nullable ObjectNode value) {
        String[] path = key.split("/", 3);
        switch (path[0]) {
            case "vrfs", "networks" -> {
                Table table = Table.ofPath(path[0]);
                Optional<Item> old = db.find(table, path[1]);
                if (path.length == 3) {
                    db.put(table, old.orElseThrow().with(path[2], value == null ? null : link(value)));
                    db.putOtherFields(
                            key,
                            value == null
                                    ? Database.JSON.createObjectNode()
                                    : value.deepCopy().remove(ATTACHMENT_FIELDS));
                } else if (value == null) {
                    db.remove(table, old.orElseThrow());
                } else {
                    db.put(
                            table,
                            new Item(
                                    path[1],
                                    value.deepCopy().without("config"),
                                    value.withObjectProperty("config"),
                                    old.map(Item::links).orElse(Map.of())));
                }
            }
            case INTERFACES -> {
                ObjectNode held = requireNonNull(value, "An interface cannot be removed");
                db.putInterface(Ports.item(
                        held.path("policy").asText(), path[1], path[2], held.withObjectProperty("nvPairs"), "In-Sync"));
                db.putOtherFields(key, held.deepCopy().remove(List.of("policy", "nvPairs")));
            }
            default -> db.putRecord(key, value);
        }
    }

    private static Link link(JsonNode view) {
        List<String> attached = Stream.of(view.path("switchPorts").asText().split(",", -1))
                .filter(port -> !port.isEmpty())
                .toList();
        String freeform = view.path("freeformConfig").asText();
        return new Link(
                true,
                view.path("vlan").asInt(),
                attached,
                freeform,
                view.path("extensionValues").asText(),
                "DEPLOYED",
                true,
                attached,
                null,
                new Link.Extras(
                        view.path("instanceValues").asText(),
                        view.path("torPorts").asText(),
                        freeform));
    }
}
