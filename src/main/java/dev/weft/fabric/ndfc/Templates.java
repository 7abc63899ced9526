package dev.weft.fabric.ndfc;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.device.DeviceJson;
import dev.weft.fabric.FabricObject;
import dev.weft.fabric.FabricObject.Segment;
import dev.weft.fabric.FabricObject.Vrf;
import dev.weft.net.InterfaceAddress;
import dev.weft.net.Ip;
import dev.weft.net.L2Vni;
import dev.weft.net.L3Vni;
import dev.weft.net.VlanId;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** VRFs and networks in the terms of NDFC's default templates, both ways. */
final class Templates {

    private static final List<String> ROUTE_TARGETS =
            List.of("routeTargetImport", "routeTargetExport", "routeTargetImportEvpn", "routeTargetExportEvpn");

    private Templates() {}

    static Vrf readVrf(JsonNode vrf) {
        JsonNode config = NdfcJson.embedded(vrf, Resource.VRF.configField());
        Set<String> leaks = ROUTE_TARGETS.stream()
                .flatMap(field -> Arrays.stream(NdfcJson.text(config, field).split(",")))
                .map(String::strip)
                .filter(target -> !target.isEmpty())
                .collect(toSet());
        return new Vrf(
                NdfcJson.present(vrf, "vrfName"),
                new L3Vni(NdfcJson.number(vrf, "vrfId")),
                new VlanId(NdfcJson.number(config, "vrfVlanId")),
                leaks);
    }

    static Segment readNetwork(JsonNode network) {
        JsonNode config = NdfcJson.embedded(network, Resource.NETWORK.configField());
        String gateway = NdfcJson.text(config, "gatewayIpAddress");
        return new Segment(
                NdfcJson.present(network, "networkName"),
                NdfcJson.present(network, "vrf"),
                new VlanId(NdfcJson.number(config, "vlanId")),
                new L2Vni(NdfcJson.number(network, "networkId")),
                gateway.isBlank() ? null : InterfaceAddress.of(gateway));
    }

    /** Relays are a list in a string of JSON, or in older versions three keys of their own. */
    static FabricObject.SharedSegment readShared(JsonNode network) {
        JsonNode config = NdfcJson.embedded(network, Resource.NETWORK.configField());
        Set<Ip> relays = Stream.concat(
                        NdfcJson.embedded(config, "dhcpServers")
                                .path("dhcpServers")
                                .valueStream()
                                .map(server -> NdfcJson.text(server, "srvrAddr")),
                        Stream.of(1, 2, 3).map(n -> NdfcJson.text(config, "dhcpServerAddr" + n)))
                .filter(address -> address.contains("."))
                .map(Ip::of)
                .collect(toSet());
        return new FabricObject.SharedSegment(
                NdfcJson.present(network, "networkName"), new VlanId(NdfcJson.number(config, "vlanId")), relays);
    }

    static ObjectNode create(String fabric, FabricObject wanted) {
        ObjectNode body = DeviceJson.object().put("fabric", fabric);
        ObjectNode config =
                DeviceJson.object().put("mtu", "9216").put("tag", "12345").put("nveId", "1");
        if (wanted instanceof Vrf) {
            config.put("vrfRouteMap", "FABRIC-RMAP-REDIST-SUBNET")
                    .put("maxBgpPaths", "1")
                    .put("maxIbgpPaths", "2")
                    .put("advertiseHostRouteFlag", "false")
                    .put("advertiseDefaultRouteFlag", "true")
                    .put("configureStaticDefaultRouteFlag", "true");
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

    /** Sets Weft's values in an object as NDFC returned it. A PUT replaces the whole, so the others must go back. */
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
