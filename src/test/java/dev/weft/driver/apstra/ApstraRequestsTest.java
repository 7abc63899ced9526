package dev.weft.driver.apstra;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.VlanId;
import dev.weft.testing.Reply;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApstraRequestsTest extends StubbedApstra {
    private static JsonNode json(String text) {
        return Reply.parse(quoted(text));
    }

    private static void hasAZoneAndANetwork() {
        shows("security-zones", """
                {'items': {'z': {'id': 'z', 'label': 'blue', 'vrf_name': 'blue', 'route_target': '50001:1',
                  'junos_evpn_irb_mode': 'asymmetric', 'rt_policy': {'import_RTs': ['9:1']}}}}""");
        shows("virtual-networks", """
                {'virtual_networks': {'n': {'id': 'n', 'label': 'web', 'security_zone_id': 'z', 'route_target': '30001:1',
                  'tags': ['gold'], 'dhcp_service': 'dhcpServiceEnabled', 'bound_to': [{'system_id': 's2', 'vlan_id': 101}],
                  'svi_ips': [{'system_id': 's2', 'ipv4_mode': 'forced'}]}}}""");
    }

    @Test
    void aZoneIsStagedAndThatVersionIsCommittedUnderOneLogin() {
        stagedAfter("weft succeeded security-zones");

        assertThat(create(ZONE)).isEmpty();

        assertThat(writeLines()).containsExactly("POST security-zones?async=full", "PUT deploy?async=full");
        assertThat(bodyOfWrite(0)).isEqualTo(json("""
                {'label': 'blue', 'vrf_name': 'blue', 'sz_type': 'evpn', 'vni_id': 50001, 'vlan_id': 2001,
                 'junos_evpn_irb_mode': 'symmetric'}"""));
        assertThat(bodyOfWrite(1).path("version").asInt()).isEqualTo(9);
        assertThat(requests().get(0).getUrl()).isEqualTo("/api/aaa/login");
        assertThat(requests().subList(1, requests().size()))
                .allMatch(request -> "first".equals(request.getHeader("AuthToken")));
    }

    @Test
    void aZonesTargetsAreClearedByAPolicyWithoutAny() {
        hasAZoneAndANetwork();

        create(ZONE);

        assertThat(writeLines()).containsExactly("PUT security-zones/z?async=full");
        assertThat(bodyOfWrite(0)).isEqualTo(json("""
                {'label': 'blue', 'vrf_name': 'blue', 'vni_id': 50001, 'vlan_id': 2001, 'junos_evpn_irb_mode': 'asymmetric',
                 'rt_policy': {'import_RTs': null, 'export_RTs': null}}"""));
    }

    @Test
    void aNewLeafIsBoundByAPatchThatKeepsTheOtherLeavesAndTheDhcpRelay() {
        hasAZoneAndANetwork();

        create(new SegmentPlacement("web", "blue", new SwitchName("leaf1"), new VlanId(101), Filter.NONE, Set.of()));

        assertThat(writeLines()).containsExactly("PATCH virtual-networks/n?async=full");
        assertThat(bodyOfWrite(0)).isEqualTo(json("""
                {'bound_to': [{'system_id': 's1', 'vlan_id': 101, 'access_switch_node_ids': []}, {'system_id': 's2', 'vlan_id': 101}],
                 'svi_ips': [{'system_id': 's2', 'ipv4_mode': 'forced'}], 'dhcp_service': 'dhcpServiceEnabled'}"""));
    }

    @ParameterizedTest
    @CsvSource({"5.0.0, false", "6.1.2, false", "6.2.0, true"})
    void aNetworkIsWrittenBackWithoutComputedFieldsAndWithItsTagsOnlyFromVersion62(String version, boolean tags) {
        answer("GET /api/versions/api", 200, quoted("{'version': '" + version + "'}"));
        hasAZoneAndANetwork();

        create(new Segment("web", "blue", new VlanId(101), new L2Vni(30_001), null));

        assertThat(writeLines()).containsExactly("PUT virtual-networks/n?async=full");
        assertThat(bodyOfWrite(0).path("vn_id").textValue()).isEqualTo("30001");
        assertThat(bodyOfWrite(0).has("tags")).isEqualTo(tags);
        assertThat(bodyOfWrite(0).fieldNames()).toIterable().doesNotContain("id", "route_target");
    }

    @Test
    void templatesAreReadFromTheStagedGraphAndNotFromThePagedTree() {
        hold();

        assertThat(requests())
                .noneMatch(request -> request.getUrl().contains("application-points"))
                .anyMatch(request -> request.getUrl().endsWith("qe?type=staging")
                        && request.getBodyAsString()
                                .contains(".out('ep_member_of').node('ep_group').in_('ep_affected_by')"));
    }
}
