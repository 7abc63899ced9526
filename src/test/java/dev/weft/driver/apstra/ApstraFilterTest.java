package dev.weft.driver.apstra;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.ethernet.DesiredPort;
import dev.weft.domain.ethernet.DesiredState;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.Port;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.domain.ethernet.Filter;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.domain.ethernet.Routing;
import dev.weft.domain.ethernet.ServerScope;
import dev.weft.driver.apstra.RunningFilter.Packet;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import dev.weft.platform.net.Rule.Action;
import dev.weft.platform.net.Rule.Protocol;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.VlanId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks which packets the leaves let through, by evaluating their running configuration. */
class ApstraFilterTest extends SimulatedApstra {
    private static final Cidr OWN = Cidr.of("10.0.2.0/24");
    private static final Cidr SIBLING = Cidr.of("10.0.1.0/24");

    /** An ACL in which order matters: a deny from a subnet precedes a permit from anywhere, and the other way round. */
    private static final List<Filter.Entry> MIXED = List.of(
            entry(Action.ALLOW, Cidr.ANY, null, true),
            entry(Action.DENY, SIBLING, "22", false),
            entry(Action.ALLOW, Cidr.ANY, "22-23", false),
            new Filter.Entry(new Rule(Action.DENY, Protocol.ANY, Cidr.of("10.0.1.8/32"), OWN, null, null), false),
            new Filter.Entry(
                    new Rule(Action.ALLOW, Protocol.ANY, SIBLING, Cidr.of("10.0.2.128/25"), null, null), false),
            new Filter.Entry(new Rule(Action.ALLOW, Protocol.UDP, Cidr.ANY, OWN, Range.of("53"), null), false),
            new Filter.Entry(new Rule(Action.ALLOW, Protocol.ICMP, SIBLING, OWN, null, null), true));

    private static List<Packet> packets() {
        List<Packet> all = new ArrayList<>();
        for (String source : List.of("10.0.1.7", "10.0.1.8", "198.51.100.7")) {
            for (String destination : List.of("10.0.2.9", "10.0.2.200")) {
                for (String protocol : List.of("tcp", "udp", "icmp")) {
                    for (int port : List.of(22, 23, 53)) {
                        all.add(new Packet(protocol, Ip.of(source), port, Ip.of(destination), port, false));
                        all.add(new Packet(protocol, Ip.of(source), port, Ip.of(destination), port, true));
                    }
                }
            }
        }
        return all;
    }

    private static boolean isAllowed(Packet packet) {
        return MIXED.stream()
                .filter(entry -> (packet.reply() || !entry.repliesOnly()) && matches(entry.rule(), packet))
                .findFirst()
                .filter(entry -> entry.rule().action() == Action.ALLOW)
                .isPresent();
    }

    private static boolean matches(Rule rule, Packet packet) {
        return (rule.protocol() == Protocol.ANY || rule.protocol().name().equalsIgnoreCase(packet.protocol()))
                && rule.source().contains(packet.source())
                && rule.destination().contains(packet.destination())
                && RunningFilter.has(rule.sourcePorts(), packet.sourcePort())
                && RunningFilter.has(rule.ports(), packet.port());
    }

    @Test
    void anAclDecidesEveryPacketFromASiblingSubnetAndFromOutside() {
        settle(vpc(List.of(WEB, DB), new Filter.Entries(MIXED), true));

        for (RunningFilter filter :
                List.of(filter("leaf1", "irb.101"), filter("leaf2", "irb.101"), filter("border2b", "et-0/0/49.2"))) {
            assertThat(packets())
                    .filteredOn(packet -> filter.passes(packet) != isAllowed(packet))
                    .isEmpty();
            assertThat(filter.passes(Packet.syn("10.0.2.9", "10.0.1.7", 5432))).isTrue();
        }
    }

    @Test
    void aSwitchThatIgnoresTcpFlagsAndIcmpTypesPassesNothingThatTheAclDenies() {
        settle(guarded(new Filter.Entries(MIXED)));

        RunningFilter filter = filter("border2a", "irb.101");

        assertThat(packets())
                .filteredOn(packet -> filter.passes(packet, Set.of("tcp-flags", "icmp-type")))
                .isNotEmpty()
                .allMatch(ApstraFilterTest::isAllowed);
    }

    @Test
    void aTenantCanPingEveryAddressOfTheSwitchesAndReachTheirManagementAtNone() {
        settle(vpc(List.of(WEB, DB), Filter.NONE, true));
        List<String> addresses = new ArrayList<>(List.of("10.0.1.1", "10.0.2.1", "100.126.0.1", "100.126.0.5"));
        for (String leaf : List.of("leaf1", "leaf2", "border2a")) {
            Pattern.compile("unit 2001 \\{\\s+family inet \\{\\s+address (\\S+)/32")
                    .matcher(apstra.runningConfig(leaf))
                    .results()
                    .forEach(loopback -> addresses.add(loopback.group(1)));
        }

        assertThat(addresses).hasSize(7);
        for (RunningFilter filter : List.of(filter("leaf1", "irb.101"), filter("border2a", "et-0/0/49.2"))) {
            for (String address : addresses) {
                assertThat(List.of(22, 830, 443, 32_767))
                        .noneMatch(port -> filter.passes(Packet.syn("10.0.1.7", address, port))
                                || filter.passes(
                                        new Packet("tcp", Ip.of("10.0.1.7"), 179, Ip.of(address), port, false)));
                assertThat(filter.passes(new Packet("icmp", Ip.of("10.0.1.7"), 0, Ip.of(address), 0, false)))
                        .isTrue();
            }
        }
        RunningFilter handoff = filter("border2a", "et-0/0/49.2");
        assertThat(handoff.passes(Packet.syn("100.126.0.2", "100.126.0.1", 179)))
                .isTrue();
        assertThat(handoff.passes(new Packet("tcp", Ip.of("100.126.0.2"), 179, Ip.of("100.126.0.1"), 50_000, true)))
                .isTrue();
    }

    @Test
    void aPeerIsFilteredByTheAclAndBlockedFromTheGatewayForAsLongAsItHasRoutesThere() {
        settle(guarded(Filter.NONE));
        JsonNode before = state();
        settle(peerImporting(List.of(new Routing.Import(VRF.vrf(), VRF.vni(), List.of(OWN)))));
        assertThat(filter("border2b", "irb.3601").passes(Packet.syn("10.9.0.7", "10.0.2.9", 80)))
                .isTrue();

        settle(guarded(new Filter.Entries(MIXED)));

        RunningFilter filter = filter("border2b", "irb.3601");
        assertThat(filter.passes(Packet.syn("10.9.0.7", "10.0.2.9", 80))).isFalse();
        assertThat(filter.passes(Packet.syn("10.9.0.7", "10.0.2.9", 22))).isTrue();
        assertThat(filter.passes(Packet.syn("10.9.0.7", "10.0.2.1", 22))).isFalse();
        settle(peerImporting(List.of()));
        settle(guarded(Filter.NONE));
        assertThat(state()).isEqualTo(before);
    }

    private DesiredState peerImporting(List<Routing.Import> imports) {
        VrfPlacement held = driver.observe(ReadScope.ofVrf(PEER.vrf())).stream()
                .map(ObservedObject::object)
                .filter(VrfPlacement.class::isInstance)
                .map(VrfPlacement.class::cast)
                .findFirst()
                .orElseThrow();
        FabricObject wanted = new VrfPlacement(
                held.vrf(), held.leaf(), held.vlan(), held.handoffs(), new Routing(null, imports, List.of(), null), "");
        return new DesiredState(
                PEER.vrf(), false, Set.of(), List.of(wanted), Set.of(), held.leaves(), null, held.leaves(), List.of());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "delete interfaces irb.101 family inet filter",
                "deactivate firewall family inet filter weft-wv-1 term switch-rest",
                "set firewall filter weft-wv-1 term acl-30002-default from protocol udp",
                "set interfaces irb unit 101 family inet filter input theirs\nset firewall filter theirs term all then accept",
                "set interfaces irb unit 101 family inet6",
                "insert firewall family inet filter weft-wv-1 term rest before term switch-icmp"
            })
    void aFilterThatAnotherConfigletUndoesIsNotInForceAndNoPortJoins(String commands) {
        settle(vpc(List.of(WEB, DB), ACL, true));

        addConfiglet("zz-by-hand", "leaf2", commands);

        assertThat(observed(guarded(ACL), SegmentPlacement.class))
                .isNotEmpty()
                .allMatch(placement -> placement.filter() instanceof Filter.Foreign);
        assertThat(outcome(attached(1)).toString()).contains("Refused", "leaf2");
        assertThat(fabric.port("leaf1", "et-0/0/1").attached()).isEmpty();
    }

    @Test
    void aLeafThatDoesNotRunJunosIsRefusedByNameAndTheVpcCanStillBeDeleted() {
        JsonNode before = state();
        settle(guarded(ACL));
        apstra.runOtherSystemOn(Set.of("leaf1"));

        assertThat(outcome(attached(1)).toString()).contains("Refused", "leaf1 does not run Junos");

        assertThat(fabric.port("leaf1", "et-0/0/1").attached()).isEmpty();
        settle(desiredState(List.of()));
        assertThat(state()).isEqualTo(before);
    }

    @Test
    void anAclThatWouldNotFitInALeafIsRefusedAndTheOldOneStaysInForce() {
        settle(guarded(ACL));
        JsonNode before = state();
        // The range takes 30 entries, so these rules need 1,560.
        Filter large = new Filter.Entries(IntStream.range(0, 52)
                .mapToObj(host -> entry(Action.ALLOW, Cidr.of("10.0.1." + host + "/32"), "1-65534", false))
                .toList());

        assertThat(outcome(guarded(large)).toString()).contains("Refused", "border2a", "its limit is 1536");

        assertThat(state()).isEqualTo(before);
    }

    @Test
    void noFilterCountsAsInForceOnALeafThatOtherFiltersHaveFilled() {
        settle(guarded(ACL));

        addConfiglet(
                "large",
                "border2a",
                "set firewall filter large term t from source-port [ 1-65534 65535 ]\n"
                        + "set firewall filter large term t from destination-port 1-65534\n"
                        + "set firewall filter large term t from protocol [ tcp udp ]");

        assertThat(observed(guarded(ACL), SegmentPlacement.class))
                .isNotEmpty()
                .allMatch(placement -> placement.filter().toString().contains("its limit is 1536"));
    }

    @Test
    void nothingIsSentToALeafThatDoesNotRunWhatApstraRendered() {
        apstra.deviateOn(Set.of("leaf2"));
        settle(guarded(ACL));

        assertThat(outcome(attached(1)).toString()).contains("Later", "switch leaf2", "config deviation");

        assertThat(fabric.port("leaf1", "et-0/0/1").attached()).isEmpty();
    }

    @Test
    void leavingAPairWithOneDeviatingLeafLeavesNoBuildErrorToHoldUpTheBlueprint() {
        int node = IntStream.rangeClosed(1, racks.nodes().size())
                .filter(number -> !racks.nodes().get(number - 1).uplink().isBond())
                .findFirst()
                .orElseThrow();
        SwitchPort port = racks.nodes().get(node - 1).uplink().ports().get(0);
        settle(guarded(ACL));
        attach(node);
        apstra.deviateOn(Set.of(port.leaf().value()));
        DesiredState left = guarded(ACL).narrowedTo(plug(node, Map.of(), null));

        assertThat(outcome(left).toString())
                .contains("Later", "config deviation")
                .doesNotContain("not yet committed");
        assertThat(fabric.port(port.leaf().value(), port.name()).attached()).isNotEmpty();

        apstra.deviateOn(Set.of());
        settle(left);
        assertThat(fabric.port(port.leaf().value(), port.name()).attached()).isEmpty();
    }

    @Test
    void aPolicyWithoutASourceRendersNothingAndIsNeverReadAsAnAcl() {
        settle(guarded(Filter.NONE));
        String config = apstra.runningConfig("border2a");

        byHand("POST policies", """
                {'label': 'weft-0123456789abcdef', 'enabled': true, 'dst_application_point': 'v-wn-db', 'rules': [
                  {'label': 'default', 'protocol': 'IP', 'action': 'deny', 'src_port': 'any', 'dst_port': 'any'}]}""");

        assertThat(apstra.runningConfig("border2a")).isEqualTo(config);
        assertThat(observed(guarded(ACL), SegmentPlacement.class))
                .filteredOn(placement -> placement.segment().equals(DB.name()))
                .hasSize(2)
                .allMatch(placement -> placement.filter() instanceof Filter.Foreign);
    }

    @Test
    void aPortWaitsWhileItsServerCouldReachSshInTheProvidersNetwork() {
        DesiredState booting =
                DesiredState.of(plug(1, Map.of(PROVISIONING.name(), PROVISIONING.vlan()), PROVISIONING.vlan()));
        byHand("DELETE configlets/c-protect-provisioning", "{}");

        assertThat(outcome(booting).toString())
                .contains("Faulted", "could reach TCP port 22 of 172.31.128.1", "irb.3955");

        assertThat(fabric.port("leaf1", "et-0/0/1").attached()).isEmpty();
        fabric.spread("provisioning", List.of("leaf1", "leaf2"));
        fabric.relayDhcp(PROVISIONING.name(), "172.31.0.20");
        settle(booting);
    }

    @Test
    void aHandMadeZoneHasTheFilterForAsLongAsAServerIsInIt() {
        byHand("PATCH virtual-networks/v-peer-net1", "{'bound_to': [{'system_id': 'pair-1', 'vlan_id': 3601}]}");
        JsonNode before = state().path("configlets");
        VlanId vlan = new VlanId(3601);

        settle(portIn(Map.of("peer-net1", vlan), vlan));
        assertThat(filter("leaf1", "irb.3601").passes(Packet.syn("10.9.0.7", "10.9.0.1", 22)))
                .isFalse();

        settle(portIn(Map.of(), null));
        assertThat(state().path("configlets")).isEqualTo(before);
    }

    private DesiredState portIn(Map<String, VlanId> networks, VlanId untagged) {
        Port port = plug(1, networks, untagged).desiredPort().port();
        return DesiredState.of(
                ServerScope.on(new DesiredPort(port, Set.of("peer-net1"), List.of(), Set.of(LEAF1, LEAF2))));
    }

    @Test
    void aPeeringThatAnotherConfigletWidensIsReportedAndThenRefused() {
        settle(routed());

        addConfiglet(
                "zz-by-hand",
                "border2b",
                "set policy-options policy-statement weft-2001-import term weft-2001-from-peer from route-filter 0.0.0.0/0 orlonger");

        assertThat(observed(routed(), VrfPlacement.class))
                .anyMatch(placement -> placement.foreign().contains("the peering is not in force"));
        assertThat(outcome(routed()).toString()).contains("Refused", "weft-2001-import", "border2b");
        assertThat(apstra.runningConfig("border2b")).doesNotContain("vrf-import");
    }
}
