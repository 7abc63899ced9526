package dev.weft.sandbox.apstra;

import static dev.weft.sandbox.apstra.Store.idOf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.sim.Denied;
import java.util.List;

/** Builds the replies to reads, which all show the staged blueprint. */
record Views(Store.Copy staged, Racks racks, String version) {
    private static final String DEFAULT_SWITCHING_ZONE = "default-switching-zone";

    /** The rows that a graph query finds. */
    ArrayNode answer(String query) {
        if (!query.contains("ep_top_level")) {
            return racks.answer(query);
        }
        ArrayNode rows = Store.JSON.createArrayNode();
        staged.all(Store.POINTS)
                .forEach(point -> point.path("used").forEach(template -> {
                    ObjectNode row = rows.addObject();
                    row.putObject("point").put("id", idOf(point));
                    row.putObject("template").set("id", template);
                }));
        return rows;
    }

    JsonNode read(String table, String rest) {
        ObjectNode reply = Store.JSON.createObjectNode();
        switch (table) {
            case Store.ZONES -> {
                if (rest.endsWith("/dhcp-servers")) {
                    return reply.set(
                            "items",
                            staged.find(Store.ZONE_EXTRAS, rest.replace("/dhcp-servers", ""))
                                    .map(extras -> extras.get("dhcp"))
                                    .orElseGet(Store.JSON::createArrayNode));
                }
                byId(reply.putObject("items"), table);
            }
            case Store.NETWORKS -> byId(reply.putObject("virtual_networks"), table);
            case Store.CONFIGLETS, Store.ROUTING_POLICIES, Store.PROPERTY_SETS ->
                reply.putArray("items").addAll(staged.all(table));
            case Store.REMOTE_GATEWAYS, Store.INTERCONNECTS ->
                reply.putArray(table).addAll(staged.all(table));
            case Store.SETTINGS ->
                reply.setAll(staged.get(table, "default").deepCopy().<ObjectNode>without("id"));
            case Store.SWITCHING_ZONES -> switchingZones(reply.putObject("items"));
            case Store.POLICIES -> reply.putArray("policies").addAll(staged.all(table));
            case "obj-policy-export" ->
                staged.all(Store.TEMPLATES).stream()
                        .flatMap(template -> template.path("policies").valueStream())
                        .forEach(reply.putArray("policies")::add);
            case "experience" -> links(reply.putArray("subinterfaces"));
            default -> throw new Denied(404, "Resource not found");
        }
        return reply;
    }

    /** Adds the fields that Apstra computes itself, which appear in replies although no write sets them. */
    private void byId(ObjectNode map, String table) {
        for (ObjectNode row : staged.all(table)) {
            ObjectNode shown = map.putObject(idOf(row)).putNull("rt_policy").setAll(row);
            shown.put(
                    "route_target",
                    row.path(table.equals(Store.ZONES) ? "vni_id" : "vn_id").asText() + ":1");
            if (table.equals(Store.NETWORKS)) {
                shown.putArray("tags");
                if (version.startsWith("6.2")) {
                    shown.put("switching_zone_id", DEFAULT_SWITCHING_ZONE);
                }
            }
        }
    }

    private void switchingZones(ObjectNode map) {
        if (!version.startsWith("6.2")) {
            throw new Denied(404, "Resource not found");
        }
        map.putObject(DEFAULT_SWITCHING_ZONE).put("id", DEFAULT_SWITCHING_ZONE).put("impl_type", "default");
        staged.all(Store.SWITCHING_ZONES).forEach(row -> map.set(idOf(row), row));
    }

    private void links(ArrayNode links) {
        for (JsonNode row : staged.all(Store.POINTS)) {
            String point = idOf(row);
            staged.primitivesAt(point)
                    .filter(primitive -> primitive.has("security_zone"))
                    .forEach(primitive -> {
                        String zone = primitive.get("security_zone").asText();
                        ArrayNode ends = links.addObject()
                                .put("sz_id", zone)
                                .put("vlan_id", primitive.path("vlan_id").asInt())
                                .putArray("endpoints");
                        for (String role : List.of("generic", "leaf")) {
                            String system = role.equals("leaf") ? Racks.systemAt(point) : "sys-firewall";
                            String id = Edits.subinterface(point, zone, role);
                            ObjectNode end = ends.addObject();
                            end.putObject("system")
                                    .put("id", system)
                                    .put("label", system.substring("sys-".length()))
                                    .put("role", role);
                            end.putObject("interface").put("id", role.equals("leaf") ? point : "firewall-port");
                            end.set(
                                    "subinterface",
                                    staged.find(Store.ADDRESSES, id)
                                            .orElseGet(() -> Store.JSON
                                                    .createObjectNode()
                                                    .put("id", id)
                                                    .putNull("ipv4_addr")));
                        }
                    });
        }
    }
}
