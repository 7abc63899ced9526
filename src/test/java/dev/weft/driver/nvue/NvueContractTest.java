package dev.weft.driver.nvue;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.core.sync.Progress;
import dev.weft.domain.ethernet.FabricContract;
import dev.weft.domain.ethernet.FabricDriver;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.Rule;
import dev.weft.platform.net.VlanId;
import dev.weft.sandbox.Vendor;
import dev.weft.sandbox.nvue.NvueSimulator;
import dev.weft.sandbox.sim.FabricSimulator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NvueContractTest extends FabricContract {
    @Override
    protected Vendor vendor() {
        return Vendor.NVUE;
    }

    @Override
    protected FabricDriver driverFor(FabricSimulator simulator) {
        return NvueSwitchesTest.driverOf(switches(), 12_500);
    }

    private NvueSimulator switches() {
        return (NvueSimulator) fabric;
    }

    @Test
    void eachSwitchGetsOneRevisionInItsOwnDialect() {
        long applies = fabric.report().deploys();

        settle(guarded(ACL));

        assertThat(fabric.report().deploys()).isEqualTo(applies + 2);
        assertThat(state().at("/switches/border2a/interface/vlan101/ipv4/vrr/state")
                        .asText())
                .isEqualTo("enabled");
        assertThat(state().at("/switches/border2b/interface/vlan101/ip/vrr/enable")
                        .asText())
                .isEqualTo("on");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'router': {'policy': {'route-map': {'weft-2001-import': {'rule': {'5': {'action': {'permit': {}}}}}}}}}",
                "{'vrf': {'wv-1': {'router': {'bgp': {'address-family': {'ipv4-unicast': {'route-import': {'from-vrf': {'route-map': null}}}}}}}}}",
                "{'vrf': {'wv-1': {'router': {'static': {'0.0.0.0/0': {'via': {'169.254.0.5': {}}}}}}}}",
                "{'interface': {'swp50.100': {'acl': null}}}"
            })
    void routingThatWasWidenedByHandIsRepaired(String patch) {
        settle(routed());
        JsonNode before = state();
        switches().configure("border2b", patch);
        assertThat(state()).isNotEqualTo(before);

        settle(routed());

        assertThat(state()).isEqualTo(before);
    }

    @Test
    void aSwitchThatIsDownHoldsUpOnlyWhatNeedsItAndCatchesUp() {
        switches().setBroken("leaf2", "", true);
        settle(guarded(ACL));

        assertThat(outcome(attached(1)).toString()).contains("Later", "switch leaf2 is unreadable");
        assertThat(state().at("/switches/leaf1/vrf").has("wv-1")).isTrue();
        switches().setBroken("leaf2", "", false);

        attach(1);
        assertThat(fabric.port("leaf2", "swp1").forwarding()).contains("wn-web");
    }

    @Test
    void whatWouldExceedASwitchsLimitsIsRefusedByName() {
        Segment reserved = new Segment(WEB.name(), WEB.vrf(), new VlanId(4070), WEB.vni(), WEB.gateway());
        Function<String, String> fillers = value -> IntStream.range(0, 254)
                .mapToObj(n -> "'full" + n + "': " + value)
                .collect(joining(",", "{'vrf': {", "}}"));

        switches().configure("border2a", fillers.apply("{}"));
        Progress full = outcome(guarded(ACL));
        switches().configure("border2a", fillers.apply("null"));

        assertThat(full.toString()).contains("Refused", "on border2a: it would hold 256 VRFs, and its limit is 255");
        assertThat(outcome(vpc(List.of(reserved), Filter.NONE, false)).toString())
                .contains("Refused", "VLAN 4070 is in its reserved range 4064-4094");
        assertThat(outcome(guarded(
                                new Filter.Entries(List.of(entry(Rule.Action.ALLOW, Cidr.ANY, "1024-65535", false)))))
                        .toString())
                .containsPattern("Refused.*645[0-9]{2} ACL entries, and its limit is 11250");
    }

    @Test
    void aPortThatWouldInheritATenantsVlanIsNamedBeforeItCan() {
        switches().configure("border2a", "{'interface': {'swp7': {'bridge': {'domain': {'br_default': {}}}}}}");

        Progress progress = outcome(guarded(ACL));

        assertThat(fabric.port("border2a", "swp7").forwarding()).isEmpty();
        switches().configure("border2a", "{'interface': {'swp7': null}}");
        assertThat(progress.toString()).contains("[swp7] are in the bridge with no VLAN");
    }

    @Test
    void aPolicerCountsKilobytesInboundAndOneInMegabitsIsReplaced() {
        settle(routed());
        JsonNode right = state();
        switches().configure("border2b", """
                {'acl': {'weft-swp49-2': {'rule': {'10': {'action': {'police': {'mode': 'mbps', 'rate': 1000}}}}}},
                 'interface': {'swp49.2': {'acl': {'weft-swp49-2': {'outbound': {}}}}}}""");

        settle(routed());

        assertThat(state()).isEqualTo(right);
        assertThat(right.at("/switches/border2b/acl/weft-swp49-2")
                        .findValue("police")
                        .toString())
                .isEqualTo("{\"mode\":\"kilobytes-per-second\",\"rate\":125000,\"burst\":1250}");
        assertThat(SwitchConfig.keys(right.at("/switches/border2b/interface/swp49.2/acl/weft-swp49-2")))
                .containsExactly("inbound");
    }

    @Test
    void aFailedReloadLeavesTheSwitchFreeAndItsReasonIsReported() {
        switches().failReloads("border2a", "hw sync failed");
        Progress failed = outcome(guarded(ACL));
        switches().failReloads("border2a", "");

        assertThat(failed.toString()).contains("on border2a", "apply_fail: hw sync failed");
        settle(guarded(ACL));
    }

    @Test
    void aRevisionThatOnlyTheSwitchFindsInvalidIsSplitToFindTheCulprit() {
        Segment taken =
                new Segment("wn-web", "wv-1", WEB.vlan(), new L2Vni(VRF.vni().value()), WEB.gateway());

        assertThat(outcome(vpc(List.of(taken), Filter.NONE, false)).toString())
                .contains("wn-web: on border2a", "A VNI is used twice")
                .doesNotContain("wv-1:");
        assertThat(state().at("/switches/border2a/vrf").has("wv-1")).isTrue();
    }
}
