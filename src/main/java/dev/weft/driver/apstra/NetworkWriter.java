package dev.weft.driver.apstra;

import static dev.weft.driver.apstra.Blueprint.idOf;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.Change;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.device.Fence;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.SwitchPort;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Stages routing zones and virtual networks. */
record NetworkWriter(
        ApstraClient client, ApstraVersion version, Blueprint blueprint, TemplateWriter connector, Fence fence) {
    private static final int LOWEST_VNI = 4096;

    /**
     * The fields that a write of a network accepts; a read returns more. Fields that Weft does not set are sent back
     * unchanged.
     */
    private static final List<String> NETWORK_FIELDS = List.of(
            "label",
            "description",
            "vn_type",
            "vn_id",
            "security_zone_id",
            "switching_zone_id",
            "reserved_vlan_id",
            "ipv4_enabled",
            "ipv4_subnet",
            "ipv6_enabled",
            "ipv6_subnet",
            "virtual_gateway_ipv4_enabled",
            "virtual_gateway_ipv4",
            "virtual_gateway_ipv6_enabled",
            "virtual_gateway_ipv6",
            "virtual_mac",
            "l3_mtu",
            "dhcp_service",
            "rt_policy",
            "bound_to",
            "svi_ips");

    /**
     * Creates or updates a zone. The reader reports the route targets of the zone's networks as the zone's, so they are
     * cleared together with the zone's own.
     */
    void defineZone(Vrf vrf) {
        requireVni(vrf.vni().value());
        ObjectNode old = blueprint.zones().get(vrf.vrf());
        ObjectNode zone = old == null
                ? DeviceJson.object()
                        .put("label", vrf.vrf())
                        .put("vrf_name", vrf.vrf())
                        .put("sz_type", "evpn")
                : withoutTargets(old.deepCopy().remove(List.of("id", "route_target")));
        zone.put("vni_id", vrf.vni().value())
                .put("vlan_id", vrf.vlan().value())
                .put("junos_evpn_irb_mode", zone.path("junos_evpn_irb_mode").asText("symmetric"));
        blueprint.zones().put(vrf.vrf(), client.store("security-zones", old, zone, fence));
        blueprint.networksIn(vrf.vrf()).forEach((name, network) -> {
            if (ApstraReader.targetsOf(network).findAny().isPresent()) {
                store(name, network, withoutTargets(writable(network)));
            }
        });
    }

    /** Sets each list of targets to null, because Apstra may keep the targets if the whole policy is null. */
    private static ObjectNode withoutTargets(ObjectNode object) {
        object.putObject("rt_policy").putNull("import_RTs").putNull("export_RTs");
        return object;
    }

    /**
     * Sends all the changes to a network in one write, since a write replaces all of the network's bindings.
     *
     * @param changing the ports whose networks are changed later in the same batch
     */
    void defineNetwork(List<Change> own, Set<SwitchPort> changing) {
        String name = own.get(0).name();
        ObjectNode old = blueprint.networks().get(name);
        ObjectNode network =
                old == null ? DeviceJson.object().put("label", name).put("vn_type", "vxlan") : writable(old);
        Map<String, JsonNode> bindings = new TreeMap<>();
        network.path("bound_to")
                .forEach(binding -> bindings.put(binding.path("system_id").asText(), binding));
        for (Change change : own) {
            if (requireNonNullElse(change.definition(), change.object()) instanceof Segment segment) {
                define(network, segment);
            }
            if (change.object() instanceof SegmentPlacement placement) {
                disconnect(change, placement, idOf(old));
                String system = blueprint.graph().bindingOf(placement.leaf());
                ObjectNode binding = DeviceJson.object()
                        .put("system_id", system)
                        .put("vlan_id", placement.vlan().value());
                // The access switches below a leaf are the provider's choice, and stay bound to a hand-made network.
                JsonNode access = bindings.getOrDefault(system, binding).path("access_switch_node_ids");
                binding.set(
                        "access_switch_node_ids",
                        access.isArray() && !Fabric.isWeftsVrf(placement.vrf()) ? access : DeviceJson.array());
                bindings.compute(system, (id, was) -> change.isRemoval() ? null : binding);
            }
        }
        if (old != null) {
            Set<String> inUse = bindingsInUse(idOf(old), changing);
            old.path("bound_to")
                    .valueStream()
                    .filter(binding -> inUse.contains(binding.path("system_id").asText()))
                    .forEach(binding ->
                            bindings.putIfAbsent(binding.path("system_id").asText(), binding));
        }
        boolean sameDefinition = old != null && network.equals(writable(old));
        boolean sameSubnet = old != null && network.path("ipv4_subnet").equals(old.path("ipv4_subnet"));
        List<JsonNode> addresses = network.path("svi_ips")
                .valueStream()
                .filter(svi -> sameSubnet
                        && bindings.containsKey(blueprint
                                .graph()
                                .bindingOfSystem(svi.path("system_id").asText())))
                .toList();
        network.putArray("bound_to").addAll(bindings.values());
        network.putArray("svi_ips").addAll(addresses);
        if (old != null && sameDefinition) {
            rebind(old, network);
        } else {
            store(name, old, network);
        }
    }

    /**
     * Returns the bindings that must stay. A leaf pair is unbound as a whole, so it stays bound while a port of either
     * leaf carries the network. Otherwise that port would cause a build error, which blocks every tenant's commits.
     */
    private Set<String> bindingsInUse(String networkId, Set<SwitchPort> changing) {
        Graph graph = blueprint.graph();
        return blueprint.pointsOf(networkId).stream()
                .flatMap(point -> graph.portsAt(point).stream())
                .filter(port -> !changing.contains(port) && graph.leaves().contains(port.leaf()))
                .map(port -> graph.bindingOf(port.leaf()))
                .collect(toSet());
    }

    /** These are the three fields with which Juniper's SDK changes bindings. */
    private void rebind(ObjectNode old, ObjectNode network) {
        ObjectNode bindings = network.retain("bound_to", "svi_ips", "dhcp_service");
        if (!bindings.get("bound_to").equals(old.get("bound_to"))) {
            client.write("PATCH", "virtual-networks/" + idOf(old), bindings, fence);
            old.setAll(bindings);
        }
    }

    private void disconnect(Change change, SegmentPlacement placement, String networkId) {
        Set<String> strays = change.actual() != null && change.actual().object() instanceof SegmentPlacement held
                ? held.ports()
                : Set.of();
        connector.disconnect(
                point -> (change.isRemoval() && blueprint.graph().isOn(point, placement.leaf()))
                        || blueprint.graph().namesAt(point, placement.leaf()).anyMatch(strays::contains),
                template -> template.networks().containsKey(networkId));
    }

    private void define(ObjectNode network, Segment segment) {
        requireVni(segment.vni().value());
        InterfaceAddress gateway = segment.gateway();
        network.put("security_zone_id", idOf(blueprint.zone(segment.vrf())))
                .put("vn_id", segment.vni().toString())
                .put("reserved_vlan_id", segment.vlan().value())
                .put("ipv4_enabled", gateway != null)
                .put("ipv4_subnet", gateway == null ? null : gateway.network().toString())
                .put("virtual_gateway_ipv4_enabled", gateway != null)
                .put(
                        "virtual_gateway_ipv4",
                        gateway == null ? null : gateway.ip().toString());
    }

    private ObjectNode writable(JsonNode network) {
        ObjectNode body = network.<ObjectNode>deepCopy().retain(NETWORK_FIELDS);
        return version.takesNetworkTags() && network.has("tags") ? body.set("tags", network.get("tags")) : body;
    }

    private void store(String name, @Nullable JsonNode old, ObjectNode network) {
        blueprint.networks().put(name, client.store("virtual-networks", old, network, fence));
    }

    void deleteNetwork(String name) {
        delete("virtual-networks/", blueprint.networks().get(name));
        blueprint.networks().remove(name);
    }

    void deleteZone(String name) {
        delete("security-zones/", blueprint.zones().get(name));
        blueprint.zones().remove(name);
    }

    private void delete(String path, @Nullable JsonNode object) {
        if (object != null) {
            String id = idOf(object);
            connector.deleteTemplates(template ->
                    template.networks().containsKey(id) || template.zones().contains(id));
            for (JsonNode policy : blueprint.policiesInto(object)) {
                client.write("DELETE", "policies/" + idOf(policy), null, fence);
                blueprint.policies().remove(policy);
            }
            client.write("DELETE", path + id, null, fence);
        }
    }

    private static void requireVni(int vni) {
        if (vni < LOWEST_VNI) {
            throw new Batch.RejectedCall(false, "VNI " + vni + " is below Apstra's lowest, " + LOWEST_VNI);
        }
    }
}
