package dev.weft.driver.apstra;

import static dev.weft.driver.apstra.ApstraClient.JSON;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.device.Batch;
import dev.weft.platform.net.SwitchName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of the staged blueprint.
 *
 * @param zones the routing zones, by VRF name
 * @param networks the virtual networks, by label
 * @param applied the IDs of the templates on each application point
 * @param links the routed links to external systems
 * @param configlets the configlets, by label
 */
record Blueprint(
        Graph graph,
        Map<String, ObjectNode> zones,
        Map<String, ObjectNode> networks,
        List<JsonNode> policies,
        Map<String, Template> templates,
        Map<String, Set<String>> applied,
        List<JsonNode> links,
        NavigableMap<String, JsonNode> configlets) {
    static Blueprint read(ApstraClient client) {
        return new Blueprint(
                new Graph(client),
                zones(client),
                networks(client),
                new ArrayList<>(JSON.list(client.get("policies").path("policies"), "policies")),
                Template.read(JSON.list(client.get("obj-policy-export").path("policies"), "the list of templates")),
                Graph.appliedTemplates(client),
                new ArrayList<>(links(client)),
                configlets(client));
    }

    /** A repeated label has the ID put before it, so that such a configlet is seen and is never taken for Weft's. */
    private static NavigableMap<String, JsonNode> configlets(ApstraClient client) {
        NavigableMap<String, JsonNode> all = new TreeMap<>();
        for (JsonNode configlet : JSON.list(client.get("configlets").path("items"), "configlets")) {
            String label = JSON.present(configlet, "label");
            all.put(all.containsKey(label) ? idOf(configlet) + " " + label : label, configlet);
        }
        return all;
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

    /**
     * Indexes by a field what Apstra returns as a map by ID. Network labels need not be unique, so a repeated label has
     * the ID appended.
     */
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

    /** The application points that carry a network. */
    List<String> pointsOf(String networkId) {
        Set<String> carriers = templates.values().stream()
                .filter(template -> template.networks().containsKey(networkId))
                .map(Template::id)
                .collect(toSet());
        return applied.entrySet().stream()
                .filter(point -> !Collections.disjoint(carriers, point.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    ObjectNode zone(String name) {
        return Optional.ofNullable(zones.get(name))
                .orElseThrow(() -> new Batch.RejectedCall(true, "the blueprint has no routing zone " + name + " yet"));
    }

    /** Returns the name of the network's zone, or an empty string if there is no such network. */
    String zoneOfNetwork(String name) {
        JsonNode network = networks.get(name);
        return zones.entrySet().stream()
                .filter(zone -> network != null && isIn(network, zone.getValue()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("");
    }

    Map<String, JsonNode> networksIn(String zone) {
        JsonNode held = zones.get(zone);
        Map<String, JsonNode> its = new TreeMap<>();
        networks.forEach((name, network) -> {
            if (held != null && isIn(network, held)) {
                its.put(name, network);
            }
        });
        return its;
    }

    private static boolean isIn(JsonNode network, JsonNode zone) {
        return network.path("security_zone_id").asText().equals(idOf(zone));
    }

    List<SwitchName> leavesOf(JsonNode network) {
        return network.path("bound_to")
                .valueStream()
                .flatMap(binding -> graph.leavesOf(binding.path("system_id").asText()))
                .toList();
    }

    /** The network's VLAN on a leaf, or 1 if it has none there. */
    int vlanOn(SwitchName leaf, JsonNode network) {
        return network.path("bound_to")
                .valueStream()
                .filter(binding -> binding.path("system_id").asText().equals(graph.bindingOf(leaf)))
                .map(binding -> binding.path("vlan_id").asInt(1))
                .findFirst()
                .orElse(1);
    }

    Map<SwitchName, List<JsonNode>> linksOf(String zone) {
        return links.stream()
                .filter(link -> link.path("sz_id").asText().equals(idOf(zones.get(zone))))
                .collect(groupingBy(
                        link -> new SwitchName(
                                end(link, true).at("/system/label").asText()),
                        HashMap::new,
                        toList()));
    }

    /** Reads the links again, because Apstra creates and removes them by itself as templates are applied. */
    void readLinks(ApstraClient client) {
        links.clear();
        links.addAll(links(client));
    }

    /** The labels that start with the prefix. */
    List<String> configletsNamed(String prefix) {
        return List.copyOf(
                configlets.subMap(prefix, prefix + Character.MAX_VALUE).keySet());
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
