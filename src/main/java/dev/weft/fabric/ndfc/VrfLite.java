package dev.weft.fabric.ndfc;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.device.DeviceJson;
import dev.weft.fabric.FabricObject.VrfPlacement;
import dev.weft.fabric.Handoff;
import dev.weft.fabric.SwitchName;
import dev.weft.net.Asn;
import dev.weft.net.InterfaceAddress;
import dev.weft.net.Ip;
import dev.weft.net.VlanId;
import java.util.List;
import java.util.stream.Stream;

/** A hand-off as NDFC's VRF-Lite extension: JSON, in a string, in JSON, in a string. */
final class VrfLite {

    private static final String LINKS = "VRF_LITE_CONN";

    private VrfLite() {}

    static String write(VrfPlacement placement) {
        List<Handoff> handoffs = Stream.concat(
                        placement.handoffs().stream(),
                        placement.routing().circuits().stream()
                                .map(link -> new Handoff(
                                        link.port().leaf(),
                                        link.port().name(),
                                        link.vlan(),
                                        link.address(),
                                        link.neighbor(),
                                        requireNonNull(link.asn()))))
                .toList();
        if (handoffs.isEmpty()) {
            return "";
        }
        ObjectNode lite = DeviceJson.object();
        ArrayNode links = lite.putArray(LINKS);
        for (Handoff handoff : handoffs) {
            links.addObject()
                    .put("IF_NAME", handoff.port())
                    .put("DOT1Q_ID", handoff.tag().toString())
                    .put("IP_MASK", handoff.address().toString())
                    .put("NEIGHBOR_IP", handoff.neighbor().toString())
                    .put("NEIGHBOR_ASN", handoff.neighborAsn().toString())
                    .put("IPV6_MASK", "")
                    .put("IPV6_NEIGHBOR", "")
                    .put("PEER_VRF_NAME", placement.vrf())
                    .put("AUTO_VRF_LITE_FLAG", "false")
                    .put("VRF_LITE_JYTHON_TEMPLATE", "Ext_VRF_Lite_Jython");
        }
        return DeviceJson.object()
                .put(LINKS, lite.toString())
                .put("MULTISITE_CONN", "{\"MULTISITE_CONN\":[]}")
                .toString();
    }

    static List<Handoff> read(SwitchName leaf, JsonNode switchDetails) {
        return NdfcJson.embedded(NdfcJson.embedded(switchDetails, "extensionValues"), LINKS)
                .path(LINKS)
                .valueStream()
                .map(link -> new Handoff(
                        leaf,
                        NdfcJson.present(link, "IF_NAME"),
                        new VlanId(NdfcJson.number(link, "DOT1Q_ID")),
                        InterfaceAddress.of(NdfcJson.present(link, "IP_MASK")),
                        Ip.of(NdfcJson.present(link, "NEIGHBOR_IP")),
                        Asn.of(NdfcJson.present(link, "NEIGHBOR_ASN"))))
                .toList();
    }
}
