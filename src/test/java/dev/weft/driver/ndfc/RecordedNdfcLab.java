package dev.weft.driver.ndfc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.domain.ethernet.Handoff;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Rejection;
import dev.weft.platform.net.Asn;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.VlanId;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the driver against the controller replies that Cisco's Ansible collection keeps for its own tests. */
class RecordedNdfcLab extends StubbedNdfc {
    private static final String VRFS = "dcnm_vrf.json";
    private static final String NETWORKS = "dcnm_network.json";
    private static final String VRF = "test_vrf_1";

    /** The recordings include no switch configuration, so each switch gets a stub that blocks tenants' access to it. */
    RecordedNdfcLab() {
        attachedNowhere(Resource.VRF, VRF);
        for (String serial : List.of("9YO9A29F27U", "9NN7E41N16A", "XYZKSJHSMK4")) {
            answer("GET " + LAN + "control/fabrics/f1/config-preview/" + serial, 200, quoted("""
                    [{'switchId': '%s', 'runningConfig':
                      ['ip access-list a', '  10 deny ip any any', 'line vty', '  access-class a in']}]""".formatted(serial)));
        }
    }

    private static void replay(String call, String file, String key) {
        Recording reply = Recording.named(file, key);
        answer(call, reply.status(), reply.text());
    }

    private List<ObservedObject> observeVrf(String vrfs, String attachments, String details) {
        replay("GET " + FABRIC + "vrfs", VRFS, vrfs);
        replay("GET " + FABRIC + "vrfs/attachments", VRFS, attachments);
        replay("GET " + FABRIC + "vrfs/switches", VRFS, "mock_vrf_attach_get_ext_object_" + details);
        return driver.observe(ReadScope.ofVrf(VRF));
    }

    @ParameterizedTest
    @CsvSource({
        "mock_vrf_object, mock_vrf_attach_object, SETTLED",
        "mock_vrf12_object, mock_vrf_attach_object_pending, STAGED"
    })
    void readsAVrfAndItsLeaves(String vrfs, String attachments, ObservedObject.Rollout rollout) {
        List<ObservedObject> seen = observeVrf(vrfs, attachments, "combined_sn1_sn2");

        assertThat(seen.get(0).object()).isEqualTo(new Vrf(VRF, new L3Vni(9008011), new VlanId(202), Set.of()));
        assertThat(seen.subList(1, seen.size()))
                .map(each -> each.object().key().place(), ObservedObject::rollout)
                .containsExactly(tuple("n9kv_leaf1", rollout), tuple("n9kv_leaf2", rollout));
    }

    @Test
    void readsAHandoff() {
        VrfPlacement border =
                (VrfPlacement) observeVrf("mock_vrf_object", "mock_vrf_attach_object2", "combined_sn1_sn4")
                        .get(2)
                        .object();

        assertThat(border.handoffs())
                .containsExactly(new Handoff(
                        new SwitchName("n9kv_leaf4"),
                        "Ethernet1/16",
                        new VlanId(2),
                        InterfaceAddress.of("10.33.0.2/30"),
                        Ip.of("10.33.0.1"),
                        new Asn(65535)));
    }

    /** No reply of networks/switches is recorded, and the driver works without it. */
    @ParameterizedTest
    @CsvSource({
        "mock_net_attach_object, Ethernet1/13 Ethernet1/14",
        "mock_net_attach_tor_object, dt-n9k6(Ethernet1/12) Ethernet1/13 Ethernet1/14",
        "mock_net_attach_tor_vpc_object, dt-n9k6(Ethernet1/12) dt-n9k7(Ethernet1/12) Ethernet1/13 Ethernet1/14"
    })
    void readsANetworkAndItsPorts(String attachments, String ports) {
        replay("GET " + FABRIC + "networks", NETWORKS, "mock_net_object");
        replay("GET " + FABRIC + "networks/attachments", NETWORKS, attachments);
        answer(
                INVENTORY,
                200,
                Recording.file(NETWORKS)
                        .path("net_inv_data")
                        .valueStream()
                        .toList()
                        .toString());

        List<ObservedObject> seen = driver.observe(ReadScope.ofVrf("ansible-vrf-int1"));

        assertThat(seen.get(0).object())
                .isEqualTo(new Segment(
                        "test_network",
                        "ansible-vrf-int1",
                        new VlanId(202),
                        new L2Vni(9008011),
                        InterfaceAddress.of("192.168.30.1/24")));
        assertThat(((SegmentPlacement) seen.get(1).object()).ports()).containsExactlyInAnyOrder(ports.split(" "));
        assertThat(seen).allMatch(each -> each.rollout() == ObservedObject.Rollout.SETTLED);
    }

    @Test
    void readsTheInventory() {
        replay(INVENTORY, "responses_SwitchDetails.json", "test_switch_details_00200a");

        create(placed(VRF, new SwitchName("cvd-1314-leaf")));

        assertThat(bodyOfWrite(1).has("FDO123456FV")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"deploy_success_resp", "error3"})
    void recognisesASuccessfulAttachmentAndDeploy(String deploy) {
        replay(ATTACH_VRFS, VRFS, "attach_success_resp");
        replay(DEPLOY_VRFS, VRFS, deploy);

        assertThat(create(placed(VRF, LEAF1), placed(VRF, LEAF2))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"error1, NDFC answered 400", "error2, (leaf1): Entered VRF VLAN ID 203 is in use already"})
    void findsTheFailureOfAnAttachment(String reply, String reason) {
        replay(ATTACH_VRFS, VRFS, reply);

        assertThat(create(placed(VRF, LEAF1), placed(VRF, LEAF2)))
                .singleElement()
                .extracting(Rejection::reason)
                .asString()
                .contains(reason);
    }

    @Test
    void findsTheFailureOfADelete() {
        replay("DELETE " + FABRIC + "bulk-delete/vrfs", VRFS, "delete_failure_resp");

        assertThat(remove(vrf(VRF))).containsExactly(new Rejection(VRF, false, "VRF deletion failed"));
    }

    @Test
    void anUnknownFabricIsNotAnEmptyOne() {
        replay("GET " + FABRIC + "vrfs", VRFS, "get_have_failure");

        assertThatThrownBy(() -> driver.observe(ReadScope.ofVrf(VRF)))
                .isInstanceOf(DeviceUnavailable.class)
                .hasMessageContaining("Invalid Fabric");
    }

    @Test
    void aPoolEntryThatIsStillAllocatedIsNoRemnant() {
        replay(
                "GET " + LAN + "resource-manager/fabric/f1/pools/TOP_DOWN_VRF_VLAN",
                VRFS,
                "mock_pools_top_down_vrf_vlan");

        assertThat(driver.observe(new ReadScope(Set.of("VRF_1"), Set.of(), Set.of("VRF_1"))))
                .isEmpty();
        assertThat(requests()).anyMatch(request -> request.getUrl().endsWith("TOP_DOWN_VRF_VLAN"));
    }
}
