package dev.weft.driver.ndfc;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.driver.ndfc.Recording.Kind;
import dev.weft.platform.device.DeviceJson;
import dev.weft.sandbox.sim.HandMade;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;

/**
 * Checks that every field that the simulator returns is also in a recorded reply to the same call. There are no
 * recordings of the login, the list of links, the details of a network's attachments or a switch's configuration.
 */
class NdfcSimulatorFieldsLab extends SimulatedNdfc {
    /** The fields that no recording has. Each group names the Cisco client for NDFC 12 that uses them. */
    private static final Set<String> NOT_RECORDED = Set.of(
            // These are newer than the recordings. The Terraform provider reads the first, and the Ansible modules send
            // the rest.
            "INTERFACE_DETAILS /operStatusStr",
            "INTERFACES /interfaces/nvPairs/DISABLE_LACP_SUSPEND",
            "NETWORKS /networkTemplateConfig/dhcpServers/dhcpServers",
            "NETWORKS /networkTemplateConfig/dhcpServers/dhcpServers/srvrAddr",
            "NETWORKS /networkTemplateConfig/dhcpServers/dhcpServers/srvrVrf",
            // No recording has the values of a single trunk port. The Ansible module for interfaces sends these.
            "INTERFACES /interfaces/nvPairs/ALLOWED_VLANS",
            "INTERFACES /interfaces/nvPairs/NATIVE_VLAN");

    @Test
    void theSimulatorInventsNoField() {
        settle(routed());
        attach(1);
        attach(8);
        fabric.preload(new HandMade("gone", 3000, List.of("border1a"), null, List.of(), 0));
        attachByHand(Resource.VRF, "gone", 3000, entry -> entry.put("deployment", false), "SN-BORDER1A");
        byHand("DELETE", FABRIC + "bulk-delete/vrfs?vrf-names=gone", "{}");
        Set<String> invented = new TreeSet<>();

        Map.ofEntries(
                        Map.entry("control/fabrics/frontend/accessmode", Kind.ACCESS_MODE),
                        Map.entry("control/fabrics/frontend/inventory/switchesByFabric", Kind.INVENTORY),
                        Map.entry(FABRIC + "vrfs", Kind.VRFS),
                        Map.entry(FABRIC + "networks", Kind.NETWORKS),
                        Map.entry(FABRIC + "vrfs/attachments?vrf-names=wv-1", Kind.VRF_ATTACHMENTS),
                        Map.entry(FABRIC + "networks/attachments?network-names=wn-db", Kind.NETWORK_ATTACHMENTS),
                        Map.entry(FABRIC + "vrfs/switches?vrf-names=wv-1&serial-numbers=SN-BORDER2B", Kind.DETAILS),
                        Map.entry("interface?serialNumber=SN-LEAF1", Kind.INTERFACES),
                        Map.entry("interface/detail?serialNumber=SN-LEAF1", Kind.INTERFACE_DETAILS),
                        Map.entry("interface/vpcpair_serial_number?serial_number=SN-LEAF1", Kind.VPC_PAIR),
                        Map.entry("resource-manager/fabric/frontend/pools/TOP_DOWN_VRF_VLAN", Kind.POOL))
                .forEach((path, kind) -> invented.addAll(notRecorded(urlOf(path), kind)));
        invented.addAll(notRecorded(person.api("about/version"), Kind.VERSION));

        assertThat(invented).isEqualTo(new TreeSet<>(NOT_RECORDED));
    }

    private List<String> notRecorded(HttpUrl.Builder url, Kind kind) {
        Set<String> fields = fieldsOf(person.get(url), "").collect(toSet());
        assertThat(fields).as("the simulator's reply to %s", url).isNotEmpty();
        Set<String> recorded = new HashSet<>();
        Recording.of(kind).forEach(reply -> fieldsOf(reply.body(), "").forEach(recorded::add));
        return fields.stream()
                .filter(field -> !recorded.contains(field))
                .map(field -> kind + " " + field)
                .toList();
    }

    /** Returns the path of each field, including the fields inside lists and inside strings that contain JSON. */
    private static Stream<String> fieldsOf(JsonNode node, String path) {
        if (node.isArray()) {
            return node.valueStream().flatMap(item -> fieldsOf(item, path));
        }
        JsonNode object = node.asText().startsWith("{") ? DeviceJson.parse(node.asText()) : node;
        return object.propertyStream().flatMap(field -> {
            String own = path + "/" + field.getKey();
            return Stream.concat(Stream.of(own), fieldsOf(field.getValue(), own));
        });
    }
}
