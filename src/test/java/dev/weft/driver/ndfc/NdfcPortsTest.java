package dev.weft.driver.ndfc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.domain.ethernet.Change;
import dev.weft.domain.ethernet.DesiredPort;
import dev.weft.domain.ethernet.DesiredState;
import dev.weft.domain.ethernet.FabricObject.Port;
import dev.weft.domain.ethernet.FabricObject.Port.Lacp;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.domain.ethernet.ServerScope;
import dev.weft.platform.device.Rejection;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.net.VlanId;
import dev.weft.testing.Reply;
import dev.weft.testing.WireTest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NdfcPortsTest extends StubbedNdfc {
    private static final Uplink SINGLE = new Uplink(List.of(SwitchPort.of("leaf1:Ethernet1/5")));
    private static final Uplink BOND =
            new Uplink(List.of(SwitchPort.of("leaf1:Ethernet1/5"), SwitchPort.of("leaf2:Ethernet1/6")));
    private static final VlanId VLAN = new VlanId(100);

    NdfcPortsTest() {
        answer("GET " + FABRIC + "networks", 200, quoted("[{'networkName': 'web'}]"));
        answer(
                "GET " + FABRIC + "networks/switches",
                200,
                quoted(
                        "[{'networkName': 'web', 'switchDetailsList': [{'serialNumber': 'SN1', 'freeformConfig': 'ip access-list x', 'instanceValues': '{\\'sviEnabled\\':\\'true\\'}'}]}]"));
        answer(
                "GET " + LAN + "interface/detail",
                200,
                quoted("[{'ifName': 'Ethernet1/5', 'complianceStatus': 'In-Sync'}]"));
        policy("int_trunk_host", "'ALLOWED_VLANS': 'none', 'NATIVE_VLAN': '', 'DESC': 'rack 4'");
        attached("DEPLOYED", "Ethernet1/9");
    }

    private static void policy(String name, String values) {
        answer(
                "GET " + LAN + "interface",
                200,
                quoted(
                        "[{'policy': '%s', 'interfaces': [{'ifName': 'Ethernet1/5', 'serialNumber': 'SN1', 'nvPairs': {%s}}, {'ifName': 'Ethernet1/6', 'serialNumber': 'SN2'}]}]"
                                .formatted(name, values)));
    }

    private static void attached(String state, String ports) {
        answer(
                "GET " + FABRIC + "networks/attachments",
                200,
                quoted(
                        "[{'networkName': 'web', 'lanAttachList': [{'switchName': 'leaf1', 'switchSerialNo': 'SN1', 'lanAttachState': '%s', 'isLanAttached': true, 'vlanId': 100, 'portNames': '%s'}]}]"
                                .formatted(state, ports)));
    }

    private static Port empty(Uplink uplink) {
        return new Port(uplink, Map.of(), null, Lacp.NONE, false);
    }

    private static Port inWeb(Uplink uplink, Lacp lacp) {
        return new Port(uplink, Map.of("web", VLAN), VLAN, lacp, false);
    }

    private List<Rejection> move(Port from, Port to) {
        return driver.apply(List.of(new Change(to, ObservedObject.settled(from))), fence);
    }

    private ObservedObject observe(Set<String> known) {
        return driver.observe(ReadScope.of(List.of(
                        DesiredState.of(ServerScope.on(new DesiredPort(empty(SINGLE), known, List.of(), Set.of()))))))
                .get(0);
    }

    @Test
    void aPortJoinsWithoutLosingItsDescriptionOrTheNetworksAcl() {
        assertThat(move(empty(SINGLE), inWeb(SINGLE, Lacp.NONE))).isEmpty();

        assertThat(writeLines())
                .containsExactly(
                        "PUT interface",
                        "POST interface/deploy",
                        "POST top-down/fabrics/f1/networks/attachments",
                        "POST top-down/networks/deploy");
        assertThat(bodyOfWrite(0).at("/interfaces/0/nvPairs").toString())
                .isEqualTo(quoted("{'ALLOWED_VLANS':'none','NATIVE_VLAN':'100','DESC':'rack 4'}"));
        assertThat(bodyOfWrite(2).at("/0/lanAttachList/0")).isEqualTo(Reply.parse(quoted("""
                {'fabric': 'f1', 'networkName': 'web', 'serialNumber': 'SN1', 'deployment': true, 'vlan': 100,
                 'switchPorts': 'Ethernet1/5', 'detachSwitchPorts': '', 'dot1QVlan': 0, 'untagged': false,
                 'freeformConfig': 'ip access-list x', 'instanceValues': '{\\'sviEnabled\\':\\'true\\'}', 'extensionValues': ''}""")));
    }

    @Test
    void aPortLeavesByNameAndTheSwitchStaysAttached() {
        attached("DEPLOYED", "Ethernet1/5,Ethernet1/9");

        move(inWeb(SINGLE, Lacp.NONE), empty(SINGLE));

        assertThat(bodyOfWrite(0).toString())
                .contains(quoted("'deployment':true"), quoted("'switchPorts':'','detachSwitchPorts':'Ethernet1/5'"));
    }

    @Test
    void aBondIsMadeInThePairsOwnOrderAndFallsBack() {
        answer("GET " + LAN + "interface/vpcpair_serial_number", 200, quoted("{'vpc_pair_sn': 'SN2~SN1'}"));

        move(empty(BOND), inWeb(BOND, Lacp.FALLBACK));

        assertThat(writeLines()).startsWith("POST globalInterface", "POST interface/deploy");
        assertThat(bodyOfWrite(0).toString())
                .contains(Stream.of(
                                "'policy':'int_vpc_trunk_host'",
                                "'serialNumber':'SN2~SN1','ifName':'vPC1060'",
                                "'PEER1_MEMBER_INTERFACES':'Ethernet1/6'",
                                "'PEER2_NATIVE_VLAN':'100'",
                                "'DISABLE_LACP_SUSPEND':'true'")
                        .map(WireTest::quoted)
                        .toList());
    }

    @Test
    void aBondOverLeavesThatAreNoPairIsRefused() {
        answer("GET " + LAN + "interface/vpcpair_serial_number", 200, quoted("{'vpc_pair_sn': 'SN1~SN7'}"));

        assertThat(move(empty(BOND), inWeb(BOND, Lacp.FALLBACK)))
                .singleElement()
                .matches(no -> no.reason().contains("not a vPC pair"));
        assertThat(writes()).isEmpty();
    }

    @Test
    void anErrorInsideA200StopsThePort() {
        answer("PUT " + LAN + "interface", 200, quoted("[{'reportItemType': 'ERROR', 'message': 'No such VLAN'}]"));

        assertThat(move(empty(SINGLE), inWeb(SINGLE, Lacp.NONE)))
                .containsExactly(new Rejection("leaf1:Ethernet1/5", false, "No such VLAN"));
        assertThat(writeLines()).containsExactly("PUT interface");
    }

    @ParameterizedTest
    @CsvSource({"No Commands to execute., 0", "In-Sync, 0", "Failed to fetch switch configuration, 1"})
    void aDeployWithNothingToPushIsNoFailure(String message, int rejections) {
        answer(
                "POST " + LAN + "interface/deploy",
                500,
                quoted("[{'reportItemType': 'ERROR', 'entity': 'leaf1:Ethernet1/5', 'message': '%s'}]"
                        .formatted(message)));

        assertThat(move(empty(SINGLE), inWeb(SINGLE, Lacp.NONE))).hasSize(rejections);
    }

    @Test
    void anAclThatOnlyTheListOfAttachmentsShowsIsSentBack() {
        answer("GET " + FABRIC + "networks/switches", 200, "[]");
        attached("DEPLOYED", "Ethernet1/9', 'freeformConfig': 'ip access-list y");

        move(empty(SINGLE), inWeb(SINGLE, Lacp.NONE));

        assertThat(bodyOfWrite(2).at("/0/lanAttachList/0/freeformConfig").asText())
                .isEqualTo("ip access-list y");
    }

    @Test
    void anAttachmentWhoseAclCannotBeReadAnywhereIsNotWritten() {
        answer("GET " + FABRIC + "networks/switches", 200, "[]");

        assertThat(move(empty(SINGLE), inWeb(SINGLE, Lacp.NONE)))
                .singleElement()
                .matches(no -> no.reason().contains("could erase an ACL"));
        assertThat(writeLines()).noneMatch(line -> line.contains("attachments"));
    }

    @Test
    void aPortInAPortChannelOfAnyPolicyCarriesWhatThatDoes() {
        answer("GET " + LAN + "interface", 200, quoted("""
                [{'policy': 'int_port_channel_access_host', 'interfaces': [
                  {'ifName': 'port-channel7', 'serialNumber': 'SN1', 'nvPairs': {'MEMBER_INTERFACES': 'eth1/4-5'}}]}]"""));
        attached("DEPLOYED", "Port-channel7");

        assertThat(((Port) observe(Set.of()).object()).networks()).containsOnlyKeys("web");
    }

    @Test
    void aDetachedPortCountsAsCarryingItsNetworkUntilTheDeployEnds() {
        attached("PENDING", "Ethernet1/9");

        assertThat(((Port) observe(Set.of("web")).object()).networks()).containsOnlyKeys("web");
        assertThat(observe(Set.of()))
                .isEqualTo(new ObservedObject(empty(SINGLE), ObservedObject.Rollout.SETTLED, "In-Sync"));
    }

    @ParameterizedTest
    @CsvSource({"int_trunk_host, ALLOWED_VLANS, all", "int_access_host, ACCESS_VLAN, 200"})
    void aPortThatPassesOtherVlansIsSeenAndClosed(String name, String key, String value) {
        policy(name, "'%s': '%s'".formatted(key, value));
        Port open = (Port) observe(Set.of()).object();

        move(open, empty(SINGLE));

        assertThat(open.open()).isTrue();
        assertThat(bodyOfWrite(0).toString())
                .contains(quoted("'policy':'int_trunk_host'"), quoted("'ALLOWED_VLANS':'none'"))
                .doesNotContain("ACCESS_VLAN");
    }

    @Test
    void aPortThatIsStillLeavingDoesNotJoinANetworkThatAnotherPortIsChanging() {
        answer("GET " + FABRIC + "networks/attachments", 200, quoted("""
        [{'networkName': 'pxe', 'lanAttachList': []},
         {'networkName': 'web', 'lanAttachList': [{'switchName': 'leaf1', 'switchSerialNo': 'SN1',
           'lanAttachState': 'PENDING', 'isLanAttached': true, 'vlanId': 100, 'portNames': 'Ethernet1/9'}]}]"""));

        move(
                new Port(SINGLE, Map.of("pxe", new VlanId(9), "web", VLAN), null, Lacp.NONE, false),
                new Port(SINGLE, Map.of("web", VLAN), null, Lacp.NONE, false));

        assertThat(writeLines()).containsExactly("POST top-down/networks/deploy");
    }
}
