package dev.weft.driver.apstra;

import static dev.weft.driver.apstra.ApstraClient.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.ConfigPart;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.site.ServerNetworks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Accounts for every field of the routing zones, the virtual networks and the zones' routed links. */
final class OverlayParts {
    private static final List<String> ZONE_FIELDS = List.of("vni_id", "vlan_id");
    private static final List<String> NETWORK_FIELDS = List.of(
            "vn_id",
            "reserved_vlan_id",
            "ipv4_enabled",
            "ipv4_subnet",
            "virtual_gateway_ipv4_enabled",
            "virtual_gateway_ipv4");

    private final ApstraClient client;
    private final Blueprint blueprint;
    private final Set<String> defaults;
    private final ServerNetworks.@Nullable Provisioning provisioning;
    private final Map<String, String> zoneNames = new HashMap<>();
    private final Map<String, List<String>> dhcpServers = new HashMap<>();

    /** @param defaults the IDs of the default routing policy and the default switching zone */
    OverlayParts(
            ApstraClient client,
            Blueprint blueprint,
            Set<String> defaults,
            ServerNetworks.@Nullable Provisioning provisioning) {
        this.client = client;
        this.blueprint = blueprint;
        this.defaults = defaults;
        this.provisioning = provisioning;
        blueprint.zones().forEach((name, zone) -> zoneNames.put(Blueprint.idOf(zone), name));
    }

    List<ConfigPart> read() {
        List<ConfigPart> parts = new ArrayList<>();
        blueprint.zones().forEach((name, zone) -> parts.add(ofZone(name, zone)));
        blueprint.networks().forEach((name, network) -> parts.add(ofNetwork(name, network)));
        blueprint.links().forEach(link -> parts.add(ofLink(link)));
        return parts;
    }

    /** The default zone is the underlay. It has no VNI and no VLAN, and so no content unless somebody has added some. */
    private ConfigPart ofZone(String name, ObjectNode zone) {
        ObjectNode rest = withoutDefaults(zone, "vni_id", "routing_policy_id").without(ZONE_FIELDS);
        List<String> remainder = new ArrayList<>(HarmlessSettings.ZONE.lines("", rest));
        remainder.addAll(HarmlessSettings.ROUTE_TARGETS.lines("rt_policy ", zone.path("rt_policy")));
        if (zone.path("sz_type").asText().equals("l3_fabric") && !name.equals("default")) {
            remainder.add("sz_type l3_fabric");
        }
        return ConfigPart.of(
                ApstraAccounting.BLUEPRINT,
                "routing zone " + name,
                new ConfigPart.OfVrf(name),
                valuesOf(zone, ZONE_FIELDS),
                remainder);
    }

    private ConfigPart ofNetwork(String name, ObjectNode network) {
        List<String> expressed = new ArrayList<>(valuesOf(network, NETWORK_FIELDS));
        ObjectNode rest = withoutDefaults(network, "vn_id", "switching_zone_id").without(NETWORK_FIELDS);
        String zone = zoneNames.getOrDefault(network.path("security_zone_id").asText(), "default");
        if (!zone.equals("default")) {
            rest.remove("security_zone_id");
            expressed.add("routing zone " + zone);
        }
        List<String> remainder = new ArrayList<>();
        if (network.path("dhcp_service").asText().equals("dhcpServiceEnabled")) {
            rest.remove("dhcp_service");
            remainder.addAll(undeclaredRelays(name, network));
        }
        remainder.addAll(HarmlessSettings.NETWORK.lines("", rest));
        remainder.addAll(HarmlessSettings.ROUTE_TARGETS.lines("rt_policy ", network.path("rt_policy")));
        if (!hasPlainGateway(ApstraReader.segment(name, zone, network), network)) {
            remainder.add("an IPv4 subnet that is not that of its virtual gateway");
            remainder.addAll(expressed);
            expressed.clear();
        }
        for (JsonNode binding : network.path("bound_to")) {
            String system = binding.path("system_id").asText();
            remainder.addAll(HarmlessSettings.BINDING.lines("bound_to " + system + " ", binding));
            if (!blueprint.graph().isBinding(system)) {
                remainder.add("bound_to " + system);
            }
        }
        network.path("svi_ips").forEach(svi -> remainder.addAll(HarmlessSettings.SVI.lines("svi_ips ", svi)));
        return ConfigPart.of(
                ApstraAccounting.BLUEPRINT,
                "virtual network " + name,
                new ConfigPart.OfSegment(name),
                expressed,
                remainder);
    }

    /** Apstra forgets the subnet and the gateway of a network that is bound nowhere. */
    private static boolean hasPlainGateway(FabricObject.Segment segment, JsonNode network) {
        InterfaceAddress gateway = segment.gateway();
        return gateway == null
                ? !network.hasNonNull("ipv4_subnet") && !network.hasNonNull("virtual_gateway_ipv4")
                : network.path("ipv4_enabled").asBoolean()
                        && gateway.network()
                                .toString()
                                .equals(network.path("ipv4_subnet").asText());
    }

    /** Apstra has no list of all zones' DHCP servers, so they are read only for a zone that relays. */
    private List<String> undeclaredRelays(String name, JsonNode network) {
        List<String> servers =
                dhcpServers.computeIfAbsent(
                        JSON.present(network, "security_zone_id"),
                        zone -> JSON
                                .list(
                                        client.get("security-zones/" + zone + "/dhcp-servers")
                                                .path("items"),
                                        "dhcp-servers")
                                .stream()
                                .map(JsonNode::asText)
                                .sorted()
                                .toList());
        boolean declared = provisioning != null
                && provisioning.segment().equals(name)
                && servers.equals(List.of(provisioning.dhcpRelay().toString()));
        return declared ? List.of() : List.of("dhcp_service relays to " + servers);
    }

    private ConfigPart ofLink(JsonNode link) {
        JsonNode near = Blueprint.end(link, true);
        String zone = zoneNames.getOrDefault(
                link.path("sz_id").asText(), link.path("sz_id").asText());
        List<String> expressed =
                new ArrayList<>(List.of("vlan_id " + link.path("vlan_id").asText()));
        List<String> remainder = new ArrayList<>(HarmlessSettings.LINK.lines("", link));
        for (JsonNode end : link.path("endpoints")) {
            String prefix = end.at("/system/label").asText() + " ";
            expressed.add(
                    prefix + "ipv4_addr " + end.at("/subinterface/ipv4_addr").asText());
            remainder.addAll(HarmlessSettings.LINK_END.lines(prefix, end));
            remainder.addAll(HarmlessSettings.SUBINTERFACE.lines(prefix, end.path("subinterface")));
        }
        String point = near.at("/interface/id").asText();
        if (blueprint
                .templatesAt(point)
                .noneMatch(
                        template -> template.zones().contains(link.path("sz_id").asText()))) {
            remainder.add("no connectivity template makes it");
        }
        return ConfigPart.of(
                near.at("/system/label").asText(),
                "link of " + zone + " on "
                        + blueprint
                                .graph()
                                .firstPortAt(point)
                                .map(SwitchPort::name)
                                .orElse(point),
                new ConfigPart.OfVrf(zone),
                expressed,
                remainder);
    }

    /** Leaves out the route target that Apstra derives from the VNI, and a reference to a default object. */
    private ObjectNode withoutDefaults(ObjectNode object, String vniField, String reference) {
        ObjectNode rest = object.deepCopy();
        if (object.path("route_target").asText().equals(object.path(vniField).asText() + ":1")) {
            rest.remove("route_target");
        }
        if (defaults.contains(object.path(reference).asText())) {
            rest.remove(reference);
        }
        return rest;
    }

    private static List<String> valuesOf(JsonNode object, List<String> fields) {
        return fields.stream()
                .filter(object::hasNonNull)
                .map(field -> field + " " + object.path(field).asText())
                .toList();
    }
}
