package dev.weft.fabric.apstra;

import static dev.weft.fabric.apstra.ApstraClient.JSON;
import static dev.weft.fabric.apstra.Blueprint.idOf;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.fabric.FabricObject;
import dev.weft.fabric.FabricObject.Port;
import dev.weft.fabric.FabricObject.Segment;
import dev.weft.fabric.FabricObject.SegmentPlacement;
import dev.weft.fabric.FabricObject.Vrf;
import dev.weft.fabric.FabricObject.VrfPlacement;
import dev.weft.fabric.Filter;
import dev.weft.fabric.Handoff;
import dev.weft.fabric.Routing;
import dev.weft.fabric.Scope;
import dev.weft.fabric.SwitchName;
import dev.weft.fabric.SwitchPort;
import dev.weft.fabric.Uplink;
import dev.weft.net.Cidr;
import dev.weft.net.InterfaceAddress;
import dev.weft.net.Ip;
import dev.weft.net.L2Vni;
import dev.weft.net.L3Vni;
import dev.weft.net.VlanId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a blueprint into the neutral model. A zone is on a leaf for as long as a network or a link of it is. */
record ApstraReader(ApstraClient client, Blueprint blueprint, Scope scope) {
    List<FabricObject> observe() {
        List<FabricObject> all = new ArrayList<>();
        Map<String, String> vrfNames =
                blueprint.zones().entrySet().stream().collect(toMap(zone -> idOf(zone.getValue()), Map.Entry::getKey));
        Set<SwitchPort> servers = scope.servers().stream()
                .flatMap(uplink -> uplink.ports().stream())
                .collect(toSet());
        blueprint.networks().forEach((name, network) -> {
            String vrf = vrfNames.getOrDefault(network.path("security_zone_id").asText(), "");
            if (scope.includes(name, vrf)) {
                Segment segment = segment(name, vrf, network);
                all.add(segment);
                all.addAll(placements(segment, network, servers));
            }
        });
        List<SegmentPlacement> bound = all.stream()
                .filter(SegmentPlacement.class::isInstance)
                .map(SegmentPlacement.class::cast)
                .toList();
        scope.vrfs().stream()
                .filter(blueprint.zones()::containsKey)
                .forEach(name ->
                        all.addAll(zone(name, requireNonNull(blueprint.zones().get(name)), bound)));
        scope.plugs().forEach(plug -> all.add(port(plug.port().uplink())));
        scope.sharedSegments().stream()
                .filter(blueprint.networks()::containsKey)
                .forEach(name ->
                        all.add(shared(name, requireNonNull(blueprint.networks().get(name)))));
        return all;
    }

    static Vrf vrf(String name, JsonNode zone) {
        Set<String> leaks = Stream.concat(
                        zone.at("/rt_policy/import_RTs").valueStream().map(target -> Vrf.IMPORT + target.asText()),
                        zone.at("/rt_policy/export_RTs").valueStream().map(target -> Vrf.EXPORT + target.asText()))
                .collect(toSet());
        return new Vrf(
                name,
                new L3Vni(zone.path("vni_id").asInt(1)),
                new VlanId(zone.path("vlan_id").asInt(1)),
                leaks);
    }

    /** The VNI is a number in a zone, and a string here. */
    static Segment segment(String name, String vrf, JsonNode network) {
        InterfaceAddress gateway = network.hasNonNull("virtual_gateway_ipv4")
                        && network.path("virtual_gateway_ipv4_enabled").asBoolean()
                ? new InterfaceAddress(
                        Ip.of(network.get("virtual_gateway_ipv4").asText()),
                        Cidr.of(JSON.present(network, "ipv4_subnet")).length())
                : null;
        return new Segment(
                name, vrf, vlanOf(network), new L2Vni(network.path("vn_id").asInt(1)), gateway);
    }

    private static VlanId vlanOf(JsonNode network) {
        return new VlanId(network.path("reserved_vlan_id")
                .asInt(network.at("/bound_to/0/vlan_id").asInt(1)));
    }

    private List<SegmentPlacement> placements(Segment segment, JsonNode network, Set<SwitchPort> servers) {
        String id = idOf(network);
        Cidr own = segment.gateway() == null ? Cidr.ANY : segment.gateway().network();
        Filter filter = new Policies(
                        id,
                        own,
                        blueprint.rangesIn(network.path("security_zone_id").asText()))
                .read(blueprint.policiesInto(network));
        List<SwitchPort> strays = blueprint
                .pointsWith(template -> template.networks().containsKey(id))
                .flatMap(point -> blueprint.graph().portsAt(point).stream())
                .filter(port -> !servers.contains(port))
                .toList();
        return network.path("bound_to")
                .valueStream()
                .flatMap(binding -> blueprint
                        .graph()
                        .leavesOf(binding.path("system_id").asText())
                        .map(leaf -> new SegmentPlacement(
                                segment.name(),
                                segment.vrf(),
                                leaf,
                                new VlanId(binding.path("vlan_id").asInt(1)),
                                filter,
                                strays.stream()
                                        .filter(port -> port.leaf().equals(leaf))
                                        .map(SwitchPort::name)
                                        .collect(toSet()))))
                .toList();
    }

    private List<FabricObject> zone(String name, JsonNode zone, List<SegmentPlacement> bound) {
        Vrf vrf = vrf(name, zone);
        Map<SwitchName, List<JsonNode>> links = blueprint.links().stream()
                .filter(link -> link.path("sz_id").asText().equals(idOf(zone)))
                .collect(groupingBy(
                        link -> new SwitchName(
                                Blueprint.end(link, true).at("/system/label").asText()),
                        HashMap::new,
                        toList()));
        bound.stream()
                .filter(placement -> placement.vrf().equals(name))
                .forEach(placement -> links.putIfAbsent(placement.leaf(), List.of()));
        List<FabricObject> objects = new ArrayList<>(List.of(vrf));
        links.forEach((leaf, own) -> {
            List<Handoff> handoffs =
                    own.stream().flatMap(link -> handoff(link).stream()).toList();
            Configlet configlet = new Configlet(vrf, leaf);
            JsonNode held = blueprint.configlets().get(configlet.label());
            Optional<List<Routing.Import>> imports = held == null ? Optional.of(List.of()) : configlet.read(held);
            objects.add(new VrfPlacement(
                    name,
                    leaf,
                    vrf.vlan(),
                    handoffs,
                    new Routing(null, imports.orElse(List.of()), List.of(), null),
                    imports.isEmpty()
                            ? "an edited configlet"
                            : handoffs.size() == own.size() ? "" : "a link without addresses or a neighbour's ASN"));
        });
        return objects;
    }

    private Optional<Handoff> handoff(JsonNode link) {
        JsonNode near = Blueprint.end(link, true);
        JsonNode far = Blueprint.end(link, false);
        if (!near.at("/subinterface/ipv4_addr").isTextual()
                || !far.at("/subinterface/ipv4_addr").isTextual()) {
            return Optional.empty();
        }
        return blueprint
                .graph()
                .port(near.at("/interface/id").asText())
                .flatMap(port -> blueprint
                        .graph()
                        .asnOf(far.at("/system/id").asText())
                        .map(asn -> new Handoff(
                                port.leaf(),
                                port.name(),
                                new VlanId(link.path("vlan_id").asInt(1)),
                                InterfaceAddress.of(
                                        near.at("/subinterface/ipv4_addr").asText()),
                                InterfaceAddress.of(far.at("/subinterface/ipv4_addr")
                                                .asText())
                                        .ip(),
                                asn)));
    }

    private Port port(Uplink uplink) {
        Map<String, Boolean> carried = new HashMap<>();
        uplink.ports().stream()
                .flatMap(port -> blueprint.graph().pointOf(port).stream())
                .flatMap(blueprint::templatesAt)
                .forEach(template -> carried.putAll(template.networks()));
        Map<String, VlanId> networks = new HashMap<>();
        List<VlanId> untagged = new ArrayList<>();
        blueprint
                .networks()
                .forEach((name, network) -> Optional.ofNullable(carried.get(idOf(network)))
                        .ifPresent(isUntagged -> {
                            networks.put(name, vlanOf(network));
                            if (isUntagged) {
                                untagged.add(vlanOf(network));
                            }
                        }));
        return new Port(
                uplink,
                networks,
                untagged.stream().findFirst().orElse(null),
                uplink.isBond() ? Port.Lacp.UNMANAGED : Port.Lacp.NONE,
                false);
    }

    /** The relay's targets belong to the zone. */
    private FabricObject shared(String name, JsonNode network) {
        List<JsonNode> servers = network.path("dhcp_service").asText().equals("dhcpServiceEnabled")
                ? JSON.list(
                        client.get("security-zones/" + JSON.present(network, "security_zone_id") + "/dhcp-servers")
                                .path("items"),
                        "dhcp-servers")
                : List.of();
        return new FabricObject.SharedSegment(
                name,
                vlanOf(network),
                servers.stream()
                        .map(JsonNode::asText)
                        .filter(server -> server.contains("."))
                        .map(Ip::of)
                        .collect(toSet()));
    }
}
