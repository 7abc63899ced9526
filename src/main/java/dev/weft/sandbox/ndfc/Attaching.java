package dev.weft.sandbox.ndfc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.sim.Denied;
import dev.weft.sandbox.sim.Response;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Attaches and detaches. That only records intent: nothing reaches a switch before a deploy. */
final class Attaching {

    static final String FIREWALL_PORT = "Ethernet1/49";

    /** The ports of a border leaf that the fabric knows as links to the outside. */
    private static final Set<String> OUTSIDE_PORTS = Set.of(FIREWALL_PORT, "Ethernet1/50");

    private static final String SUCCESS = "SUCCESS";

    private final Database db;
    private final LongSupplier clock;
    private final Ports interfaces;

    Attaching(Database db, LongSupplier clock, Ports interfaces) {
        this.interfaces = interfaces;
        this.db = db;
        this.clock = clock;
    }

    /** Answers 200 whatever happens on each switch. */
    Response apply(Table table, JsonNode body) {
        ObjectNode reply = Database.JSON.createObjectNode();
        for (JsonNode group : body) {
            for (JsonNode entry : group.path("lanAttachList")) {
                for (String field : List.of("fabric", table.word + "Name", "serialNumber", "vlan", "deployment")) {
                    if (!entry.hasNonNull(field)) {
                        throw new Denied(400, field + " is required");
                    }
                }
                Item item = db.get(table, entry.path(table.word + "Name").asText());
                String serial = entry.path("serialNumber").asText();
                String on = db.switchOf(serial);
                String result =
                        entry.path("deployment").asBoolean() ? attach(table, item, on, entry) : detach(table, item, on);
                reply.put(item.name().replace('_', '-') + "--" + serial + "(" + on + ")", result);
            }
        }
        return Response.ok(reply);
    }

    private String attach(Table table, Item item, String on, JsonNode entry) {
        long now = clock.getAsLong();
        int vlan = entry.path("vlan").asInt();
        String extension = entry.path("extensionValues").asText();
        Optional<Link> old = item.linkOn(on, now);
        if ("spine".equals(db.roles().get(on))) {
            return "A spine takes no attachment";
        }
        if (isTaken(Claims.vlan(on, vlan), on, item)) {
            return "Entered " + table.title + " VLAN ID " + vlan + " is in use already";
        }
        if (table == Table.NETWORKS
                && db.get(Table.VRFS, item.definition().path("vrf").asText())
                        .linkOn(on, now)
                        .filter(Link::attached)
                        .isEmpty()) {
            return "The network's VRF is not attached to this switch";
        }
        for (JsonNode lite : liteLinks(extension)) {
            if (!"border".equals(db.roles().get(on))
                    || !OUTSIDE_PORTS.contains(lite.path("IF_NAME").asText())) {
                throw new Denied(
                        500,
                        "No VRF Lite capable interface " + lite.path("IF_NAME").asText() + " on " + on);
            }
            if (isTaken(
                    Claims.tag(
                            on,
                            lite.path("IF_NAME").asText(),
                            lite.path("DOT1Q_ID").asText()),
                    on,
                    item)) {
                return "DOT1Q ID " + lite.path("DOT1Q_ID").asText() + " is already in use";
            }
        }
        // Ports add up, while the free-form text and the extension are replaced.
        Set<String> ports = new TreeSet<>(old.map(Link::ports).orElse(List.of()));
        ports.addAll(ports(entry, "switchPorts"));
        ports.removeAll(ports(entry, "detachSwitchPorts"));
        List<String> added = ports(entry, "switchPorts");
        if (!added.isEmpty() && !interfaces.attachable(on).keySet().containsAll(added)) {
            return "Invalid interfaces " + added;
        }
        boolean onSwitch = old.map(Link::onSwitch).orElse(false);
        String freeform = entry.path("freeformConfig").asText();
        db.put(
                table,
                item.with(
                        on,
                        new Link(
                                true,
                                vlan,
                                List.copyOf(ports),
                                freeform,
                                extension,
                                "PENDING",
                                onSwitch,
                                old.map(link -> link.forwardingAt(now)).orElse(List.of()),
                                null)));
        return SUCCESS;
    }

    private String detach(Table table, Item item, String on) {
        long now = clock.getAsLong();
        if (table == Table.VRFS
                && db.holding(Claims.vrf(item.name()))
                        .anyMatch(network -> network.linkOn(on, now).isPresent())) {
            return "The VRF still has networks on this switch";
        }
        item.linkOn(on, now)
                .ifPresent(old -> db.put(
                        table,
                        item.with(
                                on,
                                old.onSwitch()
                                        ? new Link(
                                                false,
                                                old.vlan(),
                                                List.of(),
                                                "",
                                                "",
                                                "PENDING",
                                                true,
                                                old.forwardingAt(now),
                                                null)
                                        : null)));
        return SUCCESS;
    }

    private boolean isTaken(String claim, String on, Item self) {
        return db.holding(claim)
                .anyMatch(other -> !other.definition().equals(self.definition())
                        && other.linkOn(on, clock.getAsLong()).isPresent());
    }

    private static JsonNode liteLinks(String extension) {
        return Database.parse(Database.parse(extension).path("VRF_LITE_CONN").asText())
                .path("VRF_LITE_CONN");
    }

    private static List<String> ports(JsonNode entry, String field) {
        return Stream.of(entry.path(field).asText().split(","))
                .filter(port -> !port.isEmpty())
                .toList();
    }

    /** Lists every switch that could take the item, attached or not. */
    Response list(Table table, List<String> names) {
        return perSwitch(
                table,
                names,
                "lanAttachList",
                on -> !"spine".equals(db.roles().get(on)),
                (row, on, link) -> row.put("switchName", on)
                        .put("switchSerialNo", Database.serialOf(on))
                        .put("lanAttachState", link == null ? "NA" : link.stateAt(clock.getAsLong()))
                        .put("isLanAttached", link != null && link.attached())
                        .put("portNames", link == null ? null : String.join(",", link.ports()))
                        .put("vlanId", link == null ? null : Integer.valueOf(link.vlan())));
    }

    /** The same facts under other names, and the only place that shows the free-form text and the extension. */
    Response details(Table table, List<String> names, List<String> serials) {
        return perSwitch(
                table,
                names,
                "switchDetailsList",
                on -> serials.contains(Database.serialOf(on)),
                (row, on, link) -> row.put("switchName", on)
                        .put("serialNumber", Database.serialOf(on))
                        .put("lanAttachedState", link == null ? "NA" : link.stateAt(clock.getAsLong()))
                        .put("islanAttached", link != null && link.attached())
                        .put("freeformConfig", link == null ? null : link.freeform())
                        .put("extensionValues", link == null ? null : link.extension()));
    }

    private interface RowWriter {
        void write(ObjectNode row, String switchName, @Nullable Link link);
    }

    private Response perSwitch(
            Table table, List<String> names, String listField, Predicate<String> shown, RowWriter writer) {
        ArrayNode reply = Database.JSON.createArrayNode();
        List<String> switches = db.roles().keySet().stream().filter(shown).toList();
        for (String name : names) {
            Item item = db.get(table, name);
            ArrayNode rows = reply.addObject().put(table.word + "Name", name).putArray(listField);
            switches.forEach(on -> writer.write(
                    rows.addObject(), on, item.linkOn(on, clock.getAsLong()).orElse(null)));
        }
        return Response.ok(reply);
    }
}
