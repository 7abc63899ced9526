package dev.weft.sandbox.apstra;

import static dev.weft.sandbox.apstra.Store.JSON;
import static dev.weft.sandbox.apstra.Store.idOf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.sandbox.sim.FabricSimulator;
import dev.weft.sandbox.sim.HandMade;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Simulates the changes that a person stages in the blueprint without Weft. */
record ByHand(Edits edits) {
    void make(HandMade wanted, List<String> on) {
        Store.Copy staged = edits.staged();
        String zone = "s-" + wanted.vrf();
        boolean isNew = staged.find(Store.ZONES, zone).isEmpty();
        if (isNew) {
            edits.create(
                    Store.ZONES,
                    JSON.createObjectNode()
                            .put("label", wanted.vrf())
                            .put("vrf_name", wanted.vrf())
                            .put("sz_type", "evpn")
                            .put("vni_id", HandMade.vniOf(wanted.firstVlan()))
                            .put("vlan_id", wanted.firstVlan())
                            .put("junos_evpn_irb_mode", "symmetric"));
            edits.setExtra(zone, "pool_ids", JSON.createArrayNode().add("loopbacks"));
        }
        if (isNew || wanted.handoffTag() == null) {
            wanted.networks()
                    .forEach(network -> staged.put(
                            Store.NETWORKS,
                            "v-" + network.name(),
                            network(zone, network, network.gateway().isEmpty() ? List.of() : on)));
        }
        for (int side = 0; isNew && wanted.handoffTag() != null && side < on.size(); side++) {
            String point = Racks.portId(on.get(side), Racks.FIREWALL_PORT);
            attach(
                    point,
                    "link-" + zone,
                    JSON.createObjectNode().put("security_zone", zone).put("vlan_id", wanted.handoffTag()));
            staged.put(
                    Store.ADDRESSES,
                    Edits.subinterface(point, zone, "leaf"),
                    JSON.createObjectNode().put("ipv4_addr", wanted.linkAddress(side, 1) + "/30"));
            staged.put(
                    Store.ADDRESSES,
                    Edits.subinterface(point, zone, "generic"),
                    JSON.createObjectNode().put("ipv4_addr", wanted.linkAddress(side, 2) + "/30"));
        }
    }

    private ObjectNode network(String zone, HandMade.Network wanted, List<String> on) {
        InterfaceAddress gateway = wanted.gateway().isEmpty() ? null : InterfaceAddress.of(wanted.gateway());
        ObjectNode network = JSON.createObjectNode()
                .put("label", wanted.name())
                .put("vn_type", "vxlan")
                .put("security_zone_id", zone)
                .put("vn_id", Integer.toString(HandMade.vniOf(wanted.vlan())))
                .put("reserved_vlan_id", wanted.vlan())
                .put("ipv4_enabled", gateway != null)
                .put("virtual_gateway_ipv4_enabled", gateway != null)
                .put("ipv4_subnet", gateway == null ? null : gateway.network().toString())
                .put(
                        "virtual_gateway_ipv4",
                        gateway == null ? null : gateway.ip().toString());
        network.putArray("svi_ips");
        ArrayNode bindings = network.putArray("bound_to");
        on.stream()
                .map(edits.racks()::bindingOf)
                .distinct()
                .forEach(system -> bindings.addObject()
                        .put("system_id", system)
                        .put("vlan_id", wanted.vlan())
                        .putArray("access_switch_node_ids"));
        return network;
    }

    private void attach(String point, String template, ObjectNode attributes) {
        ObjectNode body = JSON.createObjectNode();
        ArrayNode policies = body.putArray("policies");
        policies.addObject()
                .put("id", template)
                .put("visible", true)
                .put("policy_type_name", "batch")
                .putObject("attributes")
                .putArray("subpolicies")
                .add(template + "-primitive");
        policies.addObject()
                .put("id", template + "-primitive")
                .put("policy_type_name", attributes.has("security_zone") ? "AttachLogicalLink" : "AttachSingleVLAN")
                .set("attributes", attributes);
        edits.staged().put(Store.TEMPLATES, template, body);
        ObjectNode request = JSON.createObjectNode().put("id", point);
        request.putArray("policies").addObject().put("policy", template).put("used", true);
        edits.apply(request);
    }

    /**
     * Adds the provider's filter on a VRF's loopback, which blocks the VRF's hosts from the switches' management
     * services.
     */
    void protectSwitches(String vrf, List<String> on) {
        String label = "protect-" + vrf;
        ObjectNode body =
                JSON.createObjectNode().put("label", label).put("condition", "label in " + JSON.valueToTree(on));
        body.putObject("configlet")
                .put("display_name", label)
                .putArray("generators")
                .addObject()
                .put("config_style", "junos")
                .put("section", "system")
                .put("template_text", """
                        firewall { family inet { filter %1$s {
                            term bgp { from { protocol tcp; destination-port bgp; } then accept; }
                            term management { from { protocol tcp; } then { discard; } }
                            term rest { then accept; }
                        } } }
                        interfaces { lo0 { unit %2$d { family inet { filter { input %1$s; } } } } }
                        """.formatted(
                                label, Junos.loopbackOf(edits.staged().get(Store.ZONES, "s-" + vrf))));
        edits.staged().put(Store.CONFIGLETS, "c-" + label, body);
    }

    void relayDhcp(String name, String server) {
        ObjectNode network = edits.staged().get(Store.NETWORKS, "v-" + name);
        edits.staged().put(Store.NETWORKS, idOf(network), network.deepCopy().put("dhcp_service", "dhcpServiceEnabled"));
        edits.setExtra(
                network.path("security_zone_id").asText(),
                "dhcp",
                JSON.createArrayNode().add(server));
    }

    Optional<String> tamper(String kind, @Nullable String vrf) {
        Store.Copy staged = edits.staged();
        return staged.all(Store.NETWORKS).stream()
                .filter(network -> kind.matches("stray-port|route-leak")
                        || (kind.equals("drop-acl") && filterWithAclOf(network).isPresent()))
                .filter(network -> FabricSimulator.isChosen(
                                network.path("security_zone_id").asText().substring(2), vrf)
                        && !network.path("bound_to").isEmpty())
                .findFirst()
                .map(network -> {
                    String zone = network.path("security_zone_id").asText();
                    if (kind.equals("stray-port")) {
                        String leaf = edits.racks().leaves().stream()
                                .filter(it -> edits.racks()
                                        .bindingOf(it)
                                        .equals(network.at("/bound_to/0/system_id")
                                                .asText()))
                                .findFirst()
                                .orElseThrow();
                        attach(
                                Racks.portId(leaf, "et-0/0/48"),
                                "stray-" + idOf(network),
                                JSON.createObjectNode()
                                        .put("vn_node_id", idOf(network))
                                        .put("tag_type", "vlan_tagged"));
                    } else if (kind.equals("route-leak")) {
                        ObjectNode leaking = staged.get(Store.ZONES, zone).deepCopy();
                        leaking.putObject("rt_policy")
                                .putArray("import_RTs")
                                .add(staged.all(Store.ZONES).stream()
                                        .filter(other -> !idOf(other).equals(zone)
                                                && FabricSimulator.isChosen(
                                                        other.path("vrf_name").asText(), null))
                                        .map(other -> other.path("vni_id") + ":1")
                                        .findFirst()
                                        .orElse("65000:1"));
                        staged.put(Store.ZONES, zone, leaking);
                    } else {
                        filterWithAclOf(network).ifPresent(this::dropAcls);
                    }
                    return kind + " on " + network.path("label").asText() + " is committed";
                });
    }

    private Optional<ObjectNode> filterWithAclOf(JsonNode network) {
        return edits.staged().all(Store.CONFIGLETS).stream()
                .filter(configlet -> configlet
                        .toString()
                        .contains("{# acl " + network.path("label").asText() + " "))
                .findFirst();
    }

    private void dropAcls(ObjectNode configlet) {
        ObjectNode edited = configlet.deepCopy();
        ObjectNode generator = edited.withObject("/configlet/generators/0");
        generator.put(
                "template_text", generator.path("template_text").asText().replaceAll("(?m)^.*( acl | acl-).*\n", ""));
        edits.staged().put(Store.CONFIGLETS, idOf(edited), edited);
    }
}
