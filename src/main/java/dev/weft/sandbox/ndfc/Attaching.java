package dev.weft.sandbox.ndfc;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.sim.Denied;
import dev.weft.sandbox.sim.Response;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Handles attach and detach requests. They only record intent, and nothing reaches a switch before a deploy. */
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

    /** Answers 200 whatever happens on each switch. The two switches of a vPC pair share one entry of the reply. */
    Response apply(Table table, JsonNode body) {
        ObjectNode reply = Database.JSON.createObjectNode();
        for (JsonNode group : body) {
            Map<String, JsonNode> entries = new LinkedHashMap<>();
            for (JsonNode entry : group.path("lanAttachList")) {
                for (String field : List.of("fabric", table.word + "Name", "serialNumber", "vlan", "deployment")) {
                    if (!entry.hasNonNull(field)) {
                        throw new Denied(400, field + " is required");
                    }
                }
                entries.put(db.switchOf(entry.path("serialNumber").asText()), entry);
            }
            while (!entries.isEmpty()) {
                String on = entries.keySet().iterator().next();
                JsonNode entry = requireNonNull(entries.remove(on));
                String key = entry.path(table.word + "Name").asText() + tag(on);
                String peer = db.peerOf(on).orElse(null);
                if (peer == null) {
                    reply.put(key, apply(table, on, entry));
                } else if (entries.containsKey(peer)) {
                    reply.put(
                            key + tag(peer),
                            apply(table, on, entry) + " Peer attach Response : "
                                    + apply(table, peer, entries.remove(peer)));
                } else {
                    reply.put(
                            key,
                            "Attach Response : Failed : VPC details not found for Peer Serial no: "
                                    + Database.serialOf(peer));
                }
            }
        }
        return Response.ok(reply);
    }

    private static String tag(String on) {
        return "-[" + Database.serialOf(on) + "/" + on + "]";
    }

    private String apply(Table table, String on, JsonNode entry) {
        Item item = db.get(table, entry.path(table.word + "Name").asText());
        return entry.path("deployment").asBoolean() ? attach(table, item, on, entry) : detach(table, item, on, entry);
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
        // Ports are added to the existing ones, while every other field is replaced.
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
                                null,
                                new Link.Extras(
                                        entry.path("instanceValues").asText(),
                                        entry.path("torPorts").asText(),
                                        old.map(link -> link.runningFreeformAt(now))
                                                .orElse("")))));
        return SUCCESS;
    }

    private String detach(Table table, Item item, String on, JsonNode entry) {
        long now = clock.getAsLong();
        Link old = item.linkOn(on, now).filter(Link::attached).orElse(null);
        if (old == null) {
            return table.title + " is already in detached state";
        }
        if (table == Table.VRFS
                && db.holding(Claims.vrf(item.name()))
                        .anyMatch(network -> network.linkOn(on, now).isPresent())) {
            return "The VRF still has networks on this switch";
        }
        if (!ports(entry, "detachSwitchPorts").isEmpty()) {
            // As Nexus Dashboard 4 does: a detach that lists ports takes only those off, and the switch stays attached.
            return attach(table, item, on, entry);
        }
        db.put(table, item.with(on, old.onSwitch() ? old.detached(now) : null));
        return SUCCESS;
    }

    private boolean isTaken(String claim, String on, Item self) {
        return db.holding(claim)
                .anyMatch(other -> !other.definition().equals(self.definition())
                        && other.linkOn(on, clock.getAsLong()).isPresent());
    }

    static JsonNode liteLinks(String extension) {
        return Database.parse(Database.parse(extension).path("VRF_LITE_CONN").asText())
                .path("VRF_LITE_CONN");
    }

    private static List<String> ports(JsonNode entry, String field) {
        return Stream.of(entry.path(field).asText().split(","))
                .filter(port -> !port.isEmpty())
                .toList();
    }
}
