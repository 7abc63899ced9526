package dev.weft.driver.ndfc;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.VlanId;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Converts VRFs and networks to and from the fields of NDFC's default templates. */
final class Templates {

    /**
     * Stands in for the VLAN of an object that has none. No desired state uses VLAN 1, so such an object always
     * differs.
     */
    static final VlanId NO_VLAN = new VlanId(1);

    static final String STATIC_DEFAULT = "configureStaticDefaultRouteFlag";

    /**
     * No reference confirms that a template fills in a missing key. Cisco's clients send every key, blank if unset, so
     * Weft does too.
     */
    private static final String VRF_DEFAULTS = """
            vrfRouteMap=FABRIC-RMAP-REDIST-SUBNET v6VrfRouteMap=FABRIC-RMAP-REDIST-SUBNET maxBgpPaths=1 maxIbgpPaths=2
            advertiseHostRouteFlag=false advertiseDefaultRouteFlag=true configureStaticDefaultRouteFlag=false
            ipv6LinkLocalFlag=true vrfVlanName= vrfIntfDescription= vrfDescription= trmEnabled=false isRPExternal=false
            rpAddress= loopbackNumber= L3VniMcastGroup= multicastGroup= trmBGWMSiteEnabled=false bgpPassword=
            bgpPasswordKeyType=3 ENABLE_NETFLOW=false NETFLOW_MONITOR= disableRtAuto=false routeTargetImport=
            routeTargetExport= routeTargetImportEvpn= routeTargetExportEvpn=""";

    private static final String NETWORK_DEFAULTS = """
            vlanName= intfDescription= suppressArp=false dhcpServers= dhcpServerAddr1= dhcpServerAddr2= dhcpServerAddr3=
            vrfDhcp= vrfDhcp2= vrfDhcp3= loopbackId= mcastGroup= gatewayIpV6Address= secondaryGW1= secondaryGW2=
            secondaryGW3= secondaryGW4= trmEnabled=false rtBothAuto=false enableL3OnBorder=false ENABLE_NETFLOW=false
            SVI_NETFLOW_MONITOR= VLAN_NETFLOW_MONITOR=""";

    private static final List<String> ROUTE_TARGETS =
            List.of("routeTargetImport", "routeTargetExport", "routeTargetImportEvpn", "routeTargetExportEvpn");

    private Templates() {}

    static Vrf readVrf(JsonNode vrf, VlanId ofAttachments) {
        JsonNode config = NdfcJson.embedded(vrf, Resource.VRF.configField());
        Set<String> leaks = ROUTE_TARGETS.stream()
                .flatMap(field -> Arrays.stream(NdfcJson.text(config, field).split(",")))
                .map(String::strip)
                .filter(target -> !target.isEmpty())
                .collect(toSet());
        return new Vrf(
                NdfcJson.present(vrf, "vrfName"),
                new L3Vni(NdfcJson.number(vrf, "vrfId")),
                NdfcJson.vlan(config, "vrfVlanId").orElse(ofAttachments),
                leaks);
    }

    /** Whether NDFC gives each VRF-Lite link a static default route, as it does unless it is told not to. */
    static boolean routesEveryLink(JsonNode vrf) {
        return !NdfcJson.text(NdfcJson.embedded(vrf, Resource.VRF.configField()), STATIC_DEFAULT)
                .equalsIgnoreCase("false");
    }

    static ObjectNode withoutDefaultRoutes(ObjectNode vrf) {
        ObjectNode config = NdfcJson.embedded(vrf, Resource.VRF.configField()).put(STATIC_DEFAULT, "false");
        return vrf.put(Resource.VRF.configField(), config.toString());
    }

    static Segment readNetwork(JsonNode network, VlanId ofAttachments) {
        JsonNode config = NdfcJson.embedded(network, Resource.NETWORK.configField());
        return new Segment(
                NdfcJson.present(network, "networkName"),
                NdfcJson.present(network, "vrf"),
                NdfcJson.vlan(config, "vlanId").orElse(ofAttachments),
                new L2Vni(NdfcJson.number(network, "networkId")),
                gatewayOf(network).orElse(null));
    }

    private static Optional<InterfaceAddress> gatewayOf(JsonNode network) {
        return Optional.of(
                        NdfcJson.text(NdfcJson.embedded(network, Resource.NETWORK.configField()), "gatewayIpAddress"))
                .filter(gateway -> !gateway.isBlank())
                .map(InterfaceAddress::of);
    }

    /** The IPv4 subnets of a network's gateway, with the secondary ones that a person may have added. */
    static List<Cidr> subnetsOf(JsonNode network) {
        JsonNode config = NdfcJson.embedded(network, Resource.NETWORK.configField());
        return Stream.of("gatewayIpAddress", "secondaryGW1", "secondaryGW2", "secondaryGW3", "secondaryGW4")
                .map(key -> NdfcJson.text(config, key))
                .filter(address -> !address.isBlank())
                .map(address -> InterfaceAddress.of(address).network())
                .toList();
    }

    static boolean hasIpv6Gateway(JsonNode network) {
        return !NdfcJson.text(NdfcJson.embedded(network, Resource.NETWORK.configField()), "gatewayIpV6Address")
                .isBlank();
    }

    /**
     * NDFC gives the DHCP relays as a list in a string of JSON, or in older versions as three separate keys. A network
     * without a gateway relays nothing.
     */
    static FabricObject.SharedSegment readShared(JsonNode network, VlanId ofAttachments) {
        JsonNode config = NdfcJson.embedded(network, Resource.NETWORK.configField());
        boolean routes = gatewayOf(network).isPresent() && !NdfcJson.isTrue(config, "isLayer2Only");
        Set<Ip> relays = Stream.concat(
                        NdfcJson.embedded(config, "dhcpServers")
                                .path("dhcpServers")
                                .valueStream()
                                .map(server -> NdfcJson.text(server, "srvrAddr")),
                        Stream.of(1, 2, 3).map(n -> NdfcJson.text(config, "dhcpServerAddr" + n)))
                .filter(address -> routes && address.contains("."))
                .map(Ip::of)
                .collect(toSet());
        return new FabricObject.SharedSegment(
                NdfcJson.present(network, "networkName"),
                NdfcJson.vlan(config, "vlanId").orElse(ofAttachments),
                relays);
    }

    static ObjectNode create(String fabric, FabricObject wanted) {
        ObjectNode body = DeviceJson.object().put("fabric", fabric);
        ObjectNode config =
                DeviceJson.object().put("mtu", "9216").put("tag", "12345").put("nveId", "1");
        for (String pair : (wanted instanceof Vrf ? VRF_DEFAULTS : NETWORK_DEFAULTS).split("\\s+", -1)) {
            String[] keyAndValue = pair.split("=", 2);
            config.put(keyAndValue[0], keyAndValue[1]);
        }
        if (wanted instanceof Vrf) {
            body.put("vrfTemplate", "Default_VRF_Universal")
                    .put("vrfExtensionTemplate", "Default_VRF_Extension_Universal")
                    .set(Resource.VRF.configField(), config);
        } else {
            body.put("networkTemplate", "Default_Network_Universal")
                    .put("networkExtensionTemplate", "Default_Network_Extension_Universal")
                    .set(Resource.NETWORK.configField(), config);
        }
        return update(body, wanted);
    }

    /**
     * Sets Weft's values in an object as NDFC returned it. A PUT replaces the whole object, so the other values must be
     * sent back too.
     */
    static ObjectNode update(ObjectNode existing, FabricObject wanted) {
        if (wanted instanceof Vrf vrf) {
            ObjectNode config = NdfcJson.embedded(existing, Resource.VRF.configField())
                    .put("vrfName", vrf.vrf())
                    .put("vrfSegmentId", vrf.vni().toString())
                    .put("vrfVlanId", vrf.vlan().toString());
            ROUTE_TARGETS.stream().filter(config::has).forEach(field -> config.put(field, ""));
            return existing.put("vrfName", vrf.vrf())
                    .put("vrfId", vrf.vni().value())
                    .put(Resource.VRF.configField(), config.toString());
        }
        Segment segment = (Segment) wanted;
        ObjectNode config = NdfcJson.embedded(existing, Resource.NETWORK.configField())
                .put("networkName", segment.name())
                .put("vrfName", segment.vrf())
                .put("segmentId", segment.vni().toString())
                .put("vlanId", segment.vlan().toString())
                .put("gatewayIpAddress", Objects.toString(segment.gateway(), ""))
                .put("isLayer2Only", "false");
        if (segment.gateway() != null) {
            // Without this a border leaf gets the VLAN and no gateway.
            config.put("enableL3OnBorder", "true");
        }
        return existing.put("networkName", segment.name())
                .put("vrf", segment.vrf())
                .put("networkId", segment.vni().value())
                .put(Resource.NETWORK.configField(), config.toString());
    }
}
