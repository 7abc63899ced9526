package dev.weft.driver.ndfc;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.ConfigPart;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.device.ConfigLines;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.VlanId;
import dev.weft.platform.site.ServerNetworks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Accounts for every field of the VRFs, the networks and their attachments. */
record OverlayParts(NxosRouting routing, @Nullable ServerNetworks serverNetworks) {
    private static final String FABRIC = Fabric.FRONTEND.target();
    private static final String NO_VRF = "NA";
    private static final List<String> LINK_FIELDS =
            List.of("IF_NAME", "DOT1Q_ID", "IP_MASK", "NEIGHBOR_IP", "NEIGHBOR_ASN");

    ConfigPart ofVrf(JsonNode vrf) {
        String name = NdfcJson.present(vrf, "vrfName");
        ObjectNode config = NdfcJson.embedded(vrf, Resource.VRF.configField()).deepCopy();
        List<String> expressed = List.of("vrfId " + NdfcJson.text(vrf, "vrfId"), take(config, "vrfVlanId"));
        dropIfEqual(config, "vrfName", name);
        dropIfEqual(config, "vrfSegmentId", NdfcJson.text(vrf, "vrfId"));
        List<String> remainder = new ArrayList<>(
                HarmlessSettings.VRF.lines("", without(vrf, "vrfName", "vrfId", Resource.VRF.configField())));
        remainder.addAll(HarmlessSettings.VRF_TEMPLATE.lines("", config));
        return ConfigPart.of(FABRIC, "VRF " + name, new ConfigPart.OfVrf(name), expressed, remainder);
    }

    /**
     * @param vrfs the names of the fabric's VRFs
     * @param networks all of the fabric's networks, by name
     */
    ConfigPart ofNetwork(JsonNode network, Set<String> vrfs, Map<String, JsonNode> networks) {
        String name = NdfcJson.present(network, "networkName");
        String vrf = NdfcJson.text(network, "vrf");
        ObjectNode config =
                NdfcJson.embedded(network, Resource.NETWORK.configField()).deepCopy();
        List<String> expressed = new ArrayList<>(List.of(
                "networkId " + NdfcJson.text(network, "networkId"),
                take(config, "vlanId"),
                take(config, "gatewayIpAddress")));
        dropIfEqual(config, "networkName", name);
        dropIfEqual(config, "vrfName", vrf);
        dropIfEqual(config, "segmentId", NdfcJson.text(network, "networkId"));
        if (vrf.equals(NO_VRF)) {
            dropIfEqual(config, "isLayer2Only", "true");
        }
        dropDeclaredRelay(name, config, networks);
        List<String> remainder = new ArrayList<>(HarmlessSettings.NETWORK.lines(
                "", without(network, "networkName", "networkId", "vrf", Resource.NETWORK.configField())));
        remainder.addAll(HarmlessSettings.NETWORK_TEMPLATE.lines("", config));
        (vrfs.contains(vrf) || vrf.equals(NO_VRF) ? expressed : remainder).add("vrf " + vrf);
        return ConfigPart.of(FABRIC, "network " + name, new ConfigPart.OfSegment(name), expressed, remainder);
    }

    /** The site file declares one relay. Its server must be in a VRF of the provider's that tenants' servers use anyway. */
    private void dropDeclaredRelay(String name, ObjectNode config, Map<String, JsonNode> networks) {
        if (serverNetworks == null || !name.equals(serverNetworks.provisioning().segment())) {
            return;
        }
        String declared = serverNetworks.provisioning().dhcpRelay().toString();
        Set<String> vrfs = new HashSet<>(Set.of("", "management"));
        Stream.of(name, serverNetworks.management().segment())
                .flatMap(own -> Stream.ofNullable(networks.get(own)))
                .forEach(own -> vrfs.add(NdfcJson.text(own, "vrf")));
        for (String vrf : vrfs) {
            ObjectNode relays = DeviceJson.object();
            relays.putArray("dhcpServers").addObject().put("srvrAddr", declared).put("srvrVrf", vrf);
            if (relays.equals(NdfcJson.embedded(config, "dhcpServers"))) {
                config.remove("dhcpServers");
            }
        }
        if (NdfcJson.text(config, "dhcpServerAddr1").equals(declared)
                && vrfs.contains(NdfcJson.text(config, "vrfDhcp"))) {
            config.remove(List.of("dhcpServerAddr1", "vrfDhcp"));
        }
    }

    ConfigPart ofAttachment(Attachment attachment, Vrf vrf) {
        List<String> expressed = new ArrayList<>(otherVlan(attachment, vrf.vlan()));
        List<String> remainder = fieldsOf(attachment);
        ObjectNode extension =
                NdfcJson.embedded(attachment.details(), "extensionValues").deepCopy();
        ObjectNode lite = NdfcJson.embedded(extension, "VRF_LITE_CONN").deepCopy();
        for (JsonNode link : lite.path("VRF_LITE_CONN")) {
            String prefix = "VRF_LITE_CONN " + NdfcJson.text(link, "IF_NAME") + " ";
            ConfigLines.of(link.<ObjectNode>deepCopy().retain(LINK_FIELDS))
                    .forEach(line -> expressed.add(prefix + line));
            remainder.addAll(HarmlessSettings.VRF_LITE_LINK.lines(
                    prefix, link.<ObjectNode>deepCopy().without(LINK_FIELDS)));
        }
        ConfigLines.of(lite.without("VRF_LITE_CONN")).forEach(line -> remainder.add("VRF_LITE_CONN " + line));
        remainder.addAll(extensionsIn(extension.without("VRF_LITE_CONN")));
        String text = attachment.vrfFreeform();
        boolean understood =
                routing.read(attachment.asPlainPlacement(vrf.vlan()), text).isPresent();
        (understood ? expressed : remainder).addAll(commandsIn(text));
        return ConfigPart.of(
                attachment.leaf().value(), "VRF " + vrf.vrf(), new ConfigPart.OfVrf(vrf.vrf()), expressed, remainder);
    }

    /** The servers' ports are left out, so that the content stays the same while servers come and go. */
    ConfigPart ofAttachment(Attachment attachment, Segment segment, SegmentPlacement placement) {
        List<String> expressed = new ArrayList<>(otherVlan(attachment, segment.vlan()));
        placement.ports().stream().sorted().forEach(port -> expressed.add("port " + port));
        List<String> remainder = fieldsOf(attachment);
        remainder.addAll(extensionsIn(NdfcJson.embedded(attachment.details(), "extensionValues")));
        String text = attachment.freeform().orElse("");
        (NxosAcl.read(placement.vlan(), text) instanceof Filter.Foreign ? remainder : expressed)
                .addAll(commandsIn(text));
        return ConfigPart.of(
                attachment.leaf().value(),
                "network " + segment.name(),
                new ConfigPart.OfSegment(segment.name()),
                expressed,
                remainder);
    }

    private static List<String> otherVlan(Attachment attachment, VlanId ofObject) {
        VlanId vlan = attachment.vlanOr(ofObject);
        return vlan.equals(ofObject) ? List.of() : List.of("vlan " + vlan);
    }

    private static List<String> fieldsOf(Attachment attachment) {
        return Stream.of(
                        HarmlessSettings.ATTACHMENT.lines("", attachment.row()),
                        HarmlessSettings.ATTACHMENT.lines("", attachment.details()),
                        HarmlessSettings.INSTANCE_VALUES.lines("instanceValues ", attachment.instanceValues()))
                .flatMap(List::stream)
                .distinct()
                .collect(toCollection(ArrayList::new));
    }

    /** Every extension but an empty list of multi-site connections. */
    private static List<String> extensionsIn(ObjectNode extension) {
        ObjectNode rest = extension.deepCopy();
        ObjectNode none = DeviceJson.object().set("MULTISITE_CONN", DeviceJson.array());
        ObjectNode sites = NdfcJson.embedded(rest, "MULTISITE_CONN");
        if (sites.isEmpty() || sites.equals(none)) {
            rest.remove("MULTISITE_CONN");
        }
        return ConfigLines.of(rest).stream()
                .map(line -> "extensionValues " + line)
                .toList();
    }

    private static List<String> commandsIn(String text) {
        return FreeformText.unreviewed(text).stream()
                .map(command -> "freeformConfig: " + command)
                .toList();
    }

    private static String take(ObjectNode config, String key) {
        String line = (key + " " + NdfcJson.text(config, key)).strip();
        config.remove(key);
        return line;
    }

    /** A template repeats some of its object's fields, and the switches get the template's copy. */
    private static void dropIfEqual(ObjectNode config, String key, String expected) {
        if (NdfcJson.text(config, key).equals(expected)) {
            config.remove(key);
        }
    }

    private static ObjectNode without(JsonNode object, String... fields) {
        return DeviceJson.object().<ObjectNode>setAll((ObjectNode) object).without(List.of(fields));
    }
}
