package dev.weft.driver.ndfc;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.domain.ethernet.Handoff;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.Asn;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.VlanId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Converts hand-offs to and from NDFC's VRF-Lite extension, which is a string of JSON nested in another string of JSON.
 */
final class VrfLite {

    private static final String LINKS = "VRF_LITE_CONN";

    private VrfLite() {}

    /**
     * In a hand-made VRF, an unchanged link is sent back as it was read, so that it keeps the settings that Weft does
     * not know.
     */
    static String write(VrfPlacement placement, JsonNode switchDetails) {
        ObjectNode held = Fabric.isWeftsVrf(placement.vrf())
                ? DeviceJson.object()
                : NdfcJson.embedded(switchDetails, "extensionValues");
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
        if (handoffs.isEmpty() && held.isEmpty()) {
            return "";
        }
        Map<Handoff, JsonNode> heldLinks = new HashMap<>();
        NdfcJson.embedded(held, LINKS)
                .path(LINKS)
                .forEach(link -> heldLinks.put(handoff(placement.leaf(), link), link));
        ObjectNode lite = DeviceJson.object();
        ArrayNode links = lite.putArray(LINKS);
        for (Handoff handoff : handoffs) {
            if (heldLinks.containsKey(handoff)) {
                links.add(heldLinks.get(handoff));
                continue;
            }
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
        held.put(LINKS, lite.toString()).putIfAbsent("MULTISITE_CONN", TextNode.valueOf("{\"MULTISITE_CONN\":[]}"));
        return held.toString();
    }

    static List<Handoff> read(SwitchName leaf, JsonNode switchDetails) {
        return NdfcJson.embedded(NdfcJson.embedded(switchDetails, "extensionValues"), LINKS)
                .path(LINKS)
                .valueStream()
                .map(link -> handoff(leaf, link))
                .toList();
    }

    private static Handoff handoff(SwitchName leaf, JsonNode link) {
        return new Handoff(
                leaf,
                NdfcJson.present(link, "IF_NAME"),
                new VlanId(NdfcJson.number(link, "DOT1Q_ID")),
                InterfaceAddress.of(NdfcJson.present(link, "IP_MASK")),
                Ip.of(NdfcJson.present(link, "NEIGHBOR_IP")),
                Asn.of(NdfcJson.present(link, "NEIGHBOR_ASN")));
    }
}
