package dev.weft.fabric.apstra;

import static dev.weft.fabric.apstra.ApstraClient.JSON;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.net.Cidr;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One reading of the staged blueprint.
 *
 * @param zones by VRF name
 * @param networks by label
 * @param applied the IDs of the templates on each application point
 * @param links the routed links to systems outside
 * @param configlets by label
 */
record Blueprint(
        Graph graph,
        Map<String, ObjectNode> zones,
        Map<String, ObjectNode> networks,
        List<JsonNode> policies,
        Map<String, Template> templates,
        Map<String, Set<String>> applied,
        List<JsonNode> links,
        Map<String, JsonNode> configlets) {
    static Blueprint read(ApstraClient client, Graph graph) {
        Map<String, Set<String>> applied = new HashMap<>();
        gather(client.get("obj-policy-application-points").path("application_points"), applied);
        if (applied.isEmpty()) {
            throw JSON.malformed("it has no application points");
        }
        return new Blueprint(
                graph,
                zones(client),
                networks(client),
                JSON.list(client.get("policies").path("policies"), "policies"),
                Template.read(JSON.list(client.get("obj-policy-export").path("policies"), "the list of templates")),
                applied,
                links(client),
                JSON.list(client.get("configlets").path("items"), "configlets").stream()
                        .collect(toMap(
                                configlet -> JSON.present(configlet, "label"),
                                configlet -> configlet,
                                (one, other) -> one)));
    }

    static Map<String, ObjectNode> zones(ApstraClient client) {
        return by("vrf_name", client.get("security-zones").path("items"));
    }

    static Map<String, ObjectNode> networks(ApstraClient client) {
        return by("label", client.get("virtual-networks").path("virtual_networks"));
    }

    static List<JsonNode> links(ApstraClient client) {
        return JSON.list(client.get("experience/web/subinterfaces").path("subinterfaces"), "subinterfaces");
    }

    /** These lists are maps by ID. Labels of networks can repeat, and then go with their ID. */
    private static Map<String, ObjectNode> by(String field, JsonNode map) {
        if (!map.isObject()) {
            throw JSON.malformed("a list by " + field + " is missing");
        }
        Map<String, ObjectNode> all = new TreeMap<>();
        map.forEachEntry((id, item) -> all.put(
                JSON.present(item, field) + (all.containsKey(JSON.present(item, field)) ? " " + id : ""),
                (ObjectNode) item));
        return all;
    }

    private static void gather(JsonNode node, Map<String, Set<String>> applied) {
        if (node.path("type").asText().equals("interface")) {
            applied.put(
                    JSON.present(node, "id"),
                    node.path("policies")
                            .valueStream()
                            .filter(policy -> policy.path("state").asText().startsWith("used"))
                            .map(policy -> policy.path("policy").asText())
                            .collect(toCollection(HashSet::new)));
        }
        node.path("children").forEach(child -> gather(child, applied));
    }

    static String idOf(@Nullable JsonNode object) {
        return object == null ? "" : object.path("id").asText();
    }

    Stream<Template> templatesAt(String point) {
        return applied.getOrDefault(point, Set.of()).stream()
                .flatMap(id -> Stream.ofNullable(templates.get(id)))
                .toList()
                .stream();
    }

    /** The application points whose templates pass the test. */
    Stream<String> pointsWith(Predicate<Template> test) {
        return applied.keySet().stream()
                .filter(point -> !requireNonNull(applied.get(point)).isEmpty()
                        && templatesAt(point).anyMatch(test))
                .toList()
                .stream();
    }

    List<JsonNode> policiesInto(JsonNode network) {
        return policies.stream()
                .filter(policy -> idOf(policy.path("dst_application_point")).equals(idOf(network)))
                .toList();
    }

    /** The IDs of a zone's networks, by their ranges. */
    Map<Cidr, String> rangesIn(String zoneId) {
        return networks.values().stream()
                .filter(network ->
                        network.path("security_zone_id").asText().equals(zoneId) && network.hasNonNull("ipv4_subnet"))
                .collect(toMap(
                        network -> Cidr.of(network.get("ipv4_subnet").asText()), Blueprint::idOf, (one, other) -> one));
    }

    /** One end of a routed link: the leaf's, or the other. */
    static JsonNode end(JsonNode link, boolean onLeaf) {
        return link.path("endpoints")
                .valueStream()
                .filter(end -> end.at("/system/role").asText().equals("leaf") == onLeaf)
                .findFirst()
                .orElseThrow(() -> JSON.malformed("a link lacks an end"));
    }
}
