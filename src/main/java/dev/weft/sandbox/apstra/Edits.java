package dev.weft.sandbox.apstra;

import static dev.weft.sandbox.apstra.Store.ADDRESSES;
import static dev.weft.sandbox.apstra.Store.CONFIGLETS;
import static dev.weft.sandbox.apstra.Store.NETWORKS;
import static dev.weft.sandbox.apstra.Store.POINTS;
import static dev.weft.sandbox.apstra.Store.POLICIES;
import static dev.weft.sandbox.apstra.Store.TEMPLATES;
import static dev.weft.sandbox.apstra.Store.ZONES;
import static dev.weft.sandbox.apstra.Store.ZONE_EXTRAS;
import static dev.weft.sandbox.apstra.Store.idOf;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.sim.Denied;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Applies writes to the staged blueprint, and rejects the ones that Apstra would reject. */
record Edits(Store.Copy staged, Racks racks) {
    JsonNode write(String method, String table, String rest, ObjectNode body) {
        switch (method + " " + table) {
            case "POST " + ZONES, "POST " + NETWORKS, "POST " + POLICIES, "POST " + CONFIGLETS -> {
                return Store.JSON.createObjectNode().put("id", create(table, body));
            }
            case "PUT " + ZONES, "PUT " + NETWORKS, "PUT " + POLICIES, "PUT " + CONFIGLETS -> {
                if (table.equals(ZONES) && !body.hasNonNull("junos_evpn_irb_mode")) {
                    throw new Denied(422, "junos_evpn_irb_mode is required");
                }
                store(table, idOf(staged.get(table, rest)), body);
            }
            case "PATCH " + NETWORKS ->
                store(table, rest, staged.get(table, rest).deepCopy().setAll(body));
            case "DELETE " + ZONES, "DELETE " + NETWORKS, "DELETE " + POLICIES, "DELETE " + CONFIGLETS ->
                delete(table, rest);
            case "DELETE endpoint-policies" -> delete(TEMPLATES, rest);
            case "PUT obj-policy-import" -> staged.put(TEMPLATES, idOf(body.at("/policies/0")), body);
            case "PATCH obj-policy-batch-apply" ->
                body.path("application_points").forEach(this::apply);
            case "PATCH subinterfaces" ->
                body.path("subinterfaces").forEachEntry((id, address) -> staged.put(ADDRESSES, id, address.deepCopy()));
            case "PUT resource_groups" ->
                setExtra(rest.replaceFirst("ip/sz:(.*),leaf_loopback_ips", "$1"), "pool_ids", body.path("pool_ids"));
            default -> throw new Denied(404, "Resource not found");
        }
        return Store.JSON.createObjectNode();
    }

    /** IDs are derived from labels, so that two runs produce the same blueprint. */
    String create(String table, ObjectNode body) {
        String id = table.charAt(0) + "-" + body.path("label").asText();
        if (staged.find(table, id).isPresent()) {
            throw new Denied(422, body.path("label") + " already exists");
        }
        store(table, id, body);
        return id;
    }

    private void store(String table, String id, ObjectNode body) {
        JsonNode vni = body.path(table.equals(ZONES) ? "vni_id" : "vn_id");
        if (table.equals(CONFIGLETS)) {
            if (!body.hasNonNull("condition")
                    || body.at("/configlet/generators").isEmpty()) {
                throw new Denied(422, "A configlet needs a condition and a generator");
            }
        } else if (table.equals(POLICIES)) {
            Stream.of("src_application_point", "dst_application_point")
                    .filter(body::hasNonNull)
                    .forEach(end -> body.set(
                            end,
                            Store.JSON
                                    .createObjectNode()
                                    .put(
                                            "id",
                                            idOf(staged.get(
                                                    NETWORKS, body.get(end).asText())))));
        } else if (vni.isTextual() == table.equals(ZONES)
                || vni.asInt() < 4096
                || !body.path("label").asText().matches("[\\w-]{1," + (table.equals(ZONES) ? 15 : 30) + "}")) {
            throw new Denied(422, "Invalid label or VNI");
        } else if (Stream.of(ZONES, NETWORKS)
                .flatMap(each -> staged.all(each).stream())
                .anyMatch(other -> !idOf(other).equals(id)
                        && other.path("vni_id").asInt(other.path("vn_id").asInt()) == vni.asInt())) {
            throw new Denied(422, "VNI " + vni.asInt() + " is not unique");
        }
        keepOrClearTargets(table, id, body);
        if (table.equals(NETWORKS)) {
            staged.get(ZONES, body.path("security_zone_id").asText());
            body.remove(List.of("tags", "switching_zone_id"));
            if (body.path("bound_to").isEmpty()) {
                body.putNull("ipv4_subnet").putNull("virtual_gateway_ipv4").remove("dhcp_service");
            }
        }
        staged.put(table, id, body);
    }

    /** A null policy leaves the route targets unchanged. Only a policy with no targets clears them. */
    private void keepOrClearTargets(String table, String id, ObjectNode body) {
        JsonNode policy = body.hasNonNull("rt_policy")
                ? body.path("rt_policy")
                : staged.find(table, id).map(old -> old.path("rt_policy")).orElse(body.path("rt_policy"));
        if (policy.valueStream().allMatch(JsonNode::isEmpty)) {
            body.remove("rt_policy");
        } else {
            body.set("rt_policy", policy);
        }
    }

    private void delete(String table, String id) {
        staged.get(table, id);
        if (Stream.of(NETWORKS, POLICIES, TEMPLATES, POINTS)
                .filter(other -> !other.equals(table))
                .flatMap(other -> staged.all(other).stream())
                .anyMatch(row -> row.toString().contains('"' + id + '"'))) {
            throw new Denied(422, id + " is still in use");
        }
        staged.put(table, id, null);
        staged.put(ZONE_EXTRAS, id, null);
    }

    /**
     * Changes only the templates that the request names. Removing a link's template also removes the link's addresses.
     */
    void apply(JsonNode request) {
        String point = idOf(request);
        if (racks.points().noneMatch(point::equals)) {
            throw new Denied(422, "No node with id: " + point);
        }
        Set<String> used = staged.find(POINTS, point).stream()
                .flatMap(row -> row.path("used").valueStream())
                .map(JsonNode::asText)
                .collect(toCollection(TreeSet::new));
        for (JsonNode pair : request.path("policies")) {
            ObjectNode template = staged.get(TEMPLATES, pair.path("policy").asText());
            if (pair.path("used").asBoolean()) {
                used.add(idOf(template));
            } else {
                used.remove(idOf(template));
                template.findValuesAsText("security_zone")
                        .forEach(zone -> Stream.of("leaf", "generic")
                                .forEach(end -> staged.put(ADDRESSES, subinterface(point, zone, end), null)));
            }
        }
        staged.put(
                POINTS,
                point,
                used.isEmpty() ? null : Store.JSON.createObjectNode().set("used", Store.JSON.valueToTree(used)));
    }

    static String subinterface(String point, String zone, String end) {
        return point + "~" + zone + "~" + end;
    }

    void setExtra(String zone, String field, JsonNode value) {
        staged.get(ZONES, zone);
        staged.put(
                ZONE_EXTRAS,
                zone,
                staged.find(ZONE_EXTRAS, zone)
                        .map(ObjectNode::deepCopy)
                        .orElseGet(Store.JSON::createObjectNode)
                        .set(field, value));
    }

    /** Returns the build errors, by the ID of the object at fault. A single error blocks every user's commit. */
    Map<String, String> buildErrors() {
        Map<String, String> errors = new TreeMap<>();
        Set<String> taken = new HashSet<>();
        for (JsonNode network : staged.all(NETWORKS)) {
            String zone = network.path("security_zone_id").asText();
            for (JsonNode binding : network.path("bound_to")) {
                if (!taken.add(binding.path("system_id") + " " + binding.path("vlan_id"))) {
                    errors.put(idOf(network), "VLAN ID " + binding.path("vlan_id") + " is not unique on its leaf");
                }
                if (staged.find(ZONE_EXTRAS, zone)
                        .filter(extras -> extras.has("pool_ids"))
                        .isEmpty()) {
                    errors.put(zone, "Leaf loopback IPs are not assigned");
                }
            }
        }
        for (JsonNode point : staged.all(POINTS)) {
            List<JsonNode> vlans = staged.primitivesAt(idOf(point))
                    .filter(primitive -> primitive.has("vn_node_id"))
                    .toList();
            vlans.stream()
                    .map(primitive ->
                            staged.get(NETWORKS, primitive.get("vn_node_id").asText()))
                    .filter(network -> !network.path("bound_to")
                            .findValuesAsText("system_id")
                            .contains(racks.bindingAt(idOf(point))))
                    .forEach(network -> errors.put(idOf(network), "It is applied on a leaf to which it is not bound"));
            if (vlans.stream()
                            .filter(primitive ->
                                    primitive.path("tag_type").asText().equals("untagged"))
                            .count()
                    > 1) {
                errors.put(idOf(point), "An interface takes one untagged network");
            }
        }
        return errors;
    }
}
