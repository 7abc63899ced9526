package dev.weft.driver.apstra;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.core.inventory.Hardware;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.testing.Reply;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests what the driver reports of the blueprint beyond the neutral objects. */
class ApstraAccountingTest extends SimulatedApstra {
    private static final String FILTER = "set firewall family inet filter mine term t ";

    /** This driver has no site file, so it does not know the provisioning network's relay. */
    private List<String> unreviewed() {
        return driver
                .observeAll(ReadScope.ofPorts(
                        racks.nodes().stream().map(Hardware::uplink).toList(), List.of()))
                .parts()
                .stream()
                .filter(part -> !part.path().equals("virtual network provisioning-net1"))
                .flatMap(part -> part.remainder().stream().map(line -> part.path() + ": " + line))
                .toList();
    }

    private void put(String key, String json) {
        apstra.editRecord(key, (ObjectNode) Reply.parse(json.replace('\'', '"')));
    }

    @Test
    void aFilterNeedsReviewOnlyIfItDoesMoreThanAcceptAndDrop() {
        String bound = FILTER + "from protocol udp\nset interfaces irb unit 7 family inet filter input mine\n";
        addConfiglet("plain", "leaf3", bound + FILTER + "then discard\nset system ntp server 192.0.2.1");
        assertThat(unreviewed()).isEmpty();

        addConfiglet("steering", "leaf4", bound + FILTER + "then routing-instance admin");
        assertThat(unreviewed())
                .allMatch(line -> line.startsWith("configlet steering: "))
                .anyMatch(line -> line.endsWith("from protocol udp"))
                .anyMatch(line -> line.endsWith("then routing-instance admin"));
    }

    @Test
    void aSecondConfigletWithTheSameLabelIsSeen() {
        addConfiglet("ntp", "leaf3", "set system ntp server 192.0.2.1");
        ObjectNode twin = row("configlets", "ntp");
        twin.withObject("/configlet/generators/0").put("template_text", "set vlans v7 vlan-id 7");
        apstra.editRecord("configlets/twin", twin);

        assertThat(unreviewed()).contains("configlet twin ntp: set vlans v7 vlan-id 7");
    }

    @Test
    void aPropertySetCountsOnceAConfigletHasJinjaAndItsValuesAreNotShown() {
        put("property-sets/p", "{'label': 'p', 'values': {'x': 'hunter2'}}");
        assertThat(unreviewed()).isEmpty();

        addConfiglet("computed", "leaf3", "set system ntp server {{ x }}");
        List<String> first = unreviewed();
        put("property-sets/p", "{'label': 'p', 'values': {'x': 'other'}}");

        assertThat(first)
                .anyMatch(line -> line.startsWith("property set p"))
                .noneMatch(line -> line.contains("hunter2"));
        assertThat(unreviewed()).isNotEqualTo(first);
    }

    @Test
    void onlyTheDefaultSwitchingZoneIsUnderstood() {
        apstra.runVersion("6.2.0");
        assertThat(unreviewed()).isEmpty();

        put("switching-zones/z", "{'label': 'z', 'impl_type': 'mac_vrf'}");
        assertThat(unreviewed()).contains("switching zone z: impl_type mac_vrf");
    }

    @Test
    void aLeafWhoseLoginsAreOpenToTheServersOnAProvidersNetworkIsNamed() {
        put("templates/t", """
                {'policies': [{'id': 't', 'visible': true, 'policy_type_name': 'AttachSingleVLAN',
                               'attributes': {'vn_node_id': 'v-admin-net2', 'tag_type': 'vlan_tagged'}}]}""");
        put("points/if~sys-leaf1~et-0_0_8", "{'used': ['t']}");
        assertThat(unreviewed()).isEmpty();

        apstra.editRecord("configlets/c-protect-admin", null);
        assertThat(unreviewed()).isNotEmpty().allMatch(line -> line.startsWith("gateway of admin-net2: servers in"));
    }
}
