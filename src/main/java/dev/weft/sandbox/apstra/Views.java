package dev.weft.sandbox.apstra;

import static dev.weft.sandbox.apstra.Store.idOf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.sim.Denied;
import java.util.List;

/** The reads, which all show the staged copy. */
record Views(Store.Copy staged, Racks racks) {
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
            case Store.CONFIGLETS -> reply.putArray("items").addAll(staged.all(table));
            case Store.POLICIES -> reply.putArray("policies").addAll(staged.all(table));
            case "obj-policy-export" ->
                staged.all(Store.TEMPLATES).stream()
                        .flatMap(template -> template.path("policies").valueStream())
                        .forEach(reply.putArray("policies")::add);
            case "obj-policy-application-points" ->
                points(reply.putObject("application_points")
                        .putArray("children")
                        .addObject()
                        .put("type", "pod")
                        .putArray("children"));
            case "experience" -> links(reply.putArray("subinterfaces"));
            default -> throw new Denied(404, "Resource not found");
        }
        return reply;
    }

    private void byId(ObjectNode map, String table) {
        staged.all(table).forEach(row -> map.set(idOf(row), row));
    }

    private void points(ArrayNode children) {
        racks.points().forEach(point -> {
            ArrayNode policies = children.addObject()
                    .put("id", point)
                    .put("type", "interface")
                    .putArray("policies");
            staged.find(Store.POINTS, point)
                    .ifPresent(row -> row.path("used")
                            .forEach(id -> policies.addObject()
                                    .put("policy", id.asText())
                                    .put("state", "used-directly")));
        });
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
                            String system = role.equals("leaf") ? point.split("~", -1)[1] : "sys-firewall";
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
