package dev.weft.sandbox.apstra;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.sim.Denied;
import dev.weft.sandbox.sim.Journal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stores the blueprint's staged, committed and running copies, each as a few tables of JSON by ID. */
final class Store implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();
    static final String ZONES = "security-zones";
    static final String NETWORKS = "virtual-networks";
    static final String POLICIES = "policies";
    static final String CONFIGLETS = "configlets";
    static final String TEMPLATES = "templates";
    static final String POINTS = "points";
    static final String ADDRESSES = "addresses";
    static final String ZONE_EXTRAS = "zone-extras";
    static final List<String> TABLES =
            List.of(ZONES, NETWORKS, POLICIES, TEMPLATES, POINTS, ADDRESSES, ZONE_EXTRAS, CONFIGLETS);

    static final String ROUTING_POLICIES = "routing-policies";
    static final String SETTINGS = "fabric-settings";
    static final String REMOTE_GATEWAYS = "remote_gateways";
    static final String INTERCONNECTS = "evpn_interconnect_groups";
    static final String PROPERTY_SETS = "property-sets";
    static final String SWITCHING_ZONES = "switching-zones";

    /** {@link #TABLES}, and those that Weft only reads. */
    static final List<String> ALL_TABLES = Stream.concat(
                    TABLES.stream(),
                    Stream.of(
                            ROUTING_POLICIES, SETTINGS, REMOTE_GATEWAYS, INTERCONNECTS, PROPERTY_SETS, SWITCHING_ZONES))
            .toList();

    /** What a new blueprint has, by table. */
    private static final String DEFAULTS = """
            {"routing-policies": {"label": "Default_immutable", "policy_type": "default_immutable",
               "import_policy": "default_only", "extra_import_routes": [], "extra_export_routes": [], "aggregate_prefixes": [],
               "export_policy": {"loopbacks": true, "l2edge_subnets": true, "static_routes": false}},
             "fabric-settings": {"overlay_control_protocol": "evpn", "fabric_l3_mtu": 9170}}""";

    /** One copy of the blueprint. Its rows are replaced, and never modified in place. */
    final class Copy {
        private final String prefix;

        private Copy(String prefix) {
            this.prefix = prefix;
        }

        List<ObjectNode> all(String table) {
            return journal.under(prefix + table + "/").toList();
        }

        Optional<ObjectNode> find(String table, String id) {
            return journal.get(prefix + table + "/" + id);
        }

        ObjectNode get(String table, String id) {
            return find(table, id).orElseThrow(() -> new Denied(422, "No node with id: " + id));
        }

        void put(String table, String id, @Nullable ObjectNode row) {
            journal.put(prefix + table + "/" + id, row == null ? null : row.put("id", id));
        }

        /** The primitives of the templates on an application point. */
        Stream<JsonNode> primitivesAt(String point) {
            return find(POINTS, point).stream()
                    .flatMap(row -> row.path("used").valueStream())
                    .flatMap(id -> get(TEMPLATES, id.asText()).path("policies").valueStream())
                    .map(policy -> policy.path("attributes"));
        }

        void become(Copy other) {
            for (String table : ALL_TABLES) {
                all(table).stream()
                        .map(Store::idOf)
                        .filter(id -> other.find(table, id).isEmpty())
                        .forEach(id -> put(table, id, null));
                other.all(table).stream()
                        .filter(row -> !find(table, idOf(row)).equals(Optional.of(row)))
                        .forEach(row -> put(table, idOf(row), row));
            }
        }
    }

    final Copy staged = new Copy("staged/");
    final Copy committed = new Copy("committed/");
    /** What the switches run, which follows a commit after a while. */
    final Copy running = new Copy("running/");

    private final Journal<ObjectNode> journal;

    Store(Path file) throws IOException {
        journal = new Journal<>(file, ObjectNode.class);
        JSON.readTree(DEFAULTS)
                .forEachEntry((table, row) -> Stream.of(staged, committed)
                        .filter(copy -> copy.all(table).isEmpty())
                        .forEach(copy -> copy.put(table, "default", row.deepCopy())));
        Stream.of(staged, committed, running).forEach(Store::nameTypesOfPolicies);
    }

    /** A sandbox that format version 1 saved has hand-made templates whose two policies have no type. */
    private static void nameTypesOfPolicies(Copy copy) {
        for (ObjectNode saved : copy.all(TEMPLATES)) {
            if (saved.at("/policies/1/id").asText().endsWith("-primitive")
                    && saved.findValue("policy_type_name") == null) {
                ObjectNode template = saved.deepCopy();
                boolean isLink = template.at("/policies/1/attributes").has("security_zone");
                template.withObject("/policies/0").put("policy_type_name", "batch");
                template.withObject("/policies/1")
                        .put("policy_type_name", isLink ? "AttachLogicalLink" : "AttachSingleVLAN");
                copy.put(TEMPLATES, idOf(template), template);
            }
        }
    }

    static String idOf(JsonNode row) {
        return row.path("id").asText();
    }

    /** Returns the staged and deployed versions, and the users who have written since the last commit. */
    ObjectNode status() {
        return journal.get("status")
                .map(ObjectNode::deepCopy)
                .orElseGet(
                        () -> JSON.createObjectNode().put("staging_version", 1).put("deployed_version", 1));
    }

    void noteWrite(String user) {
        ObjectNode status = status();
        status.put("staging_version", status.path("staging_version").asLong() + 1)
                .withObjectProperty("authors")
                .putObject(user);
        journal.put("status", status);
    }

    void commit() {
        committed.become(staged);
        ObjectNode status = status().without("authors");
        journal.put("status", status.set("deployed_version", status.get("staging_version")));
    }

    @Override
    public void close() throws IOException {
        journal.close();
    }
}
