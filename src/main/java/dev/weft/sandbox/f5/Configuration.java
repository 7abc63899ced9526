package dev.weft.sandbox.f5;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.sim.Denied;
import dev.weft.sandbox.sim.Journal;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The simulated BIG-IP's configuration objects, by their path below {@code /mgmt/tm}. A change that would leave a
 * dangling reference is rejected.
 */
record Configuration(Journal<ObjectNode> journal) {
    static final String VLANS = "net/vlan";
    static final String DOMAINS = "net/route-domain";
    static final String POLICIES = "security/firewall/policy";
    static final String PARTITIONS = "auth/partition";
    static final String GLOBAL_RULES = "security/firewall/global-rules";
    static final List<String> COLLECTIONS = List.of(
            VLANS,
            DOMAINS,
            "net/self",
            "net/route",
            PARTITIONS,
            "ltm/virtual",
            "ltm/virtual-address",
            "ltm/pool",
            "ltm/nat",
            "ltm/rule",
            "ltm/policy",
            "ltm/snat",
            "net/vlan-group",
            "net/tunnels/tunnel",
            "net/packet-filter",
            "net/ipsec/traffic-selector",
            "security/firewall/address-list",
            "security/firewall/port-list",
            POLICIES,
            "security/firewall/rule-list",
            "security/nat/policy",
            "security/nat/source-translation");

    private static final String INTERFACES = "/interfaces";
    private static final Pattern DOMAIN_SUFFIX = Pattern.compile("%[0-9]+");

    static String fullPath(JsonNode object) {
        String name = object.path("name").asText();
        if (!object.has("partition")) {
            return name;
        }
        String folder = object.has("subPath") ? object.path("subPath").asText() + "/" : "";
        return "/" + object.path("partition").asText() + "/" + folder + name;
    }

    static String pathOf(String collection, JsonNode object) {
        return collection + "/" + fullPath(object).replace('/', '~');
    }

    static String interfacesOf(JsonNode vlan) {
        return pathOf(VLANS, vlan) + INTERFACES;
    }

    List<ObjectNode> list(String collection) {
        if (collection.endsWith(INTERFACES)) {
            get(collection.substring(0, collection.lastIndexOf('/')));
        } else if (!COLLECTIONS.contains(collection)) {
            throw new Denied(404, "Public URI path not registered");
        }
        return journal.under(key(collection + "/")).toList();
    }

    Optional<ObjectNode> find(String path) {
        return journal.get(key(path));
    }

    void create(String collection, ObjectNode body) {
        List<ObjectNode> others = list(collection);
        if (find(pathOf(collection, body)).isPresent()) {
            throw new Denied(409, "The requested object (" + fullPath(body) + ") already exists");
        }
        for (String unique : List.of("tag", "id")) {
            if (body.has(unique)
                    && others.stream().anyMatch(other -> other.path(unique).equals(body.get(unique)))) {
                throw new Denied(400, "The requested " + unique + " (" + body.get(unique) + ") is already in use");
            }
        }
        put(pathOf(collection, body), body);
    }

    void patch(String path, ObjectNode body) {
        put(path, get(path).deepCopy().setAll(body));
    }

    /**
     * Stores an object without its "none" values, and without {@code placeAfter}, which is an instruction and not a
     * stored field.
     */
    void put(String path, ObjectNode body) {
        ObjectNode object = body.deepCopy();
        object.properties().removeIf(field -> field.getValue().asText().equals("none"));
        object.findParents("placeAfter").forEach(rule -> ((ObjectNode) rule).remove("placeAfter"));
        requireReferences(object);
        journal.put(key(path), object);
    }

    void requireReferences(JsonNode object) {
        List<String> known = Stream.of(VLANS, DOMAINS, POLICIES)
                .flatMap(collection -> list(collection).stream().flatMap(each -> names(collection, each)))
                .toList();
        references(object).filter(name -> !known.contains(name)).forEach(name -> {
            throw new Denied(400, "01020036:3: The requested object (" + name + ") was not found.");
        });
    }

    /**
     * Deleting a VLAN also removes it from its route domain. A route domain can be deleted only after its VLANs, as in
     * F5's own onboarding.
     */
    void delete(String path) {
        ObjectNode object = get(path);
        String collection = path.substring(0, path.lastIndexOf('/'));
        boolean isVlan = collection.equals(VLANS);
        List<String> names = names(collection, object).toList();
        boolean inUse = COLLECTIONS.stream()
                .filter(other -> !(isVlan && other.equals(DOMAINS)))
                .flatMap(other -> list(other).stream())
                .anyMatch(other -> references(other).anyMatch(names::contains));
        if (inUse || (collection.equals(DOMAINS) && !object.path("vlans").isEmpty())) {
            throw new Denied(400, path + " cannot be deleted because it is in use");
        }
        if (isVlan) {
            list(path + INTERFACES).forEach(port -> remove(pathOf(path + INTERFACES, port)));
            for (ObjectNode domain : list(DOMAINS)) {
                ObjectNode without = domain.deepCopy();
                without.withArrayProperty("vlans").removeIf(vlan -> names.contains(vlan.asText()));
                if (without.path("vlans").size() != domain.path("vlans").size()) {
                    journal.put(key(pathOf(DOMAINS, domain)), without);
                }
            }
        }
        remove(path);
    }

    void remove(String path) {
        journal.put(key(path), null);
    }

    /** The names by which other objects refer to this one. */
    private static Stream<String> names(String collection, JsonNode object) {
        return switch (collection) {
            case DOMAINS -> Stream.of("%" + object.path("id"));
            case VLANS, POLICIES -> Stream.of(fullPath(object));
            default -> Stream.empty();
        };
    }

    /** The VLANs and the policy in /Common that an object names, and its route domains as {@code %101}. */
    private static Stream<String> references(JsonNode object) {
        return Stream.of(
                        Stream.of(object.path("vlan"), object.path("fwEnforcedPolicy"))
                                .map(JsonNode::asText)
                                .filter(name -> name.startsWith("/Common/")),
                        object.path("vlans").valueStream().map(JsonNode::asText),
                        DOMAIN_SUFFIX.matcher(object.toString()).results().map(MatchResult::group),
                        object.findValuesAsText("defaultRouteDomain").stream().map(id -> "%" + id))
                .flatMap(each -> each);
    }

    private ObjectNode get(String path) {
        return find(path).orElseThrow(() -> new Denied(404, "Object not found - " + path));
    }

    /**
     * Returns the journal key, such as {@code vlan|external}. Saved sandboxes contain these keys, so the format must
     * not change.
     */
    private static String key(String path) {
        int last = path.lastIndexOf('/');
        return path.substring(0, Math.max(last, 0)).replaceFirst("^net/", "") + "|"
                + path.substring(last + 1).replace("~Common~", "");
    }
}
