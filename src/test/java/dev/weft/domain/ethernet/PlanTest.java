package dev.weft.domain.ethernet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.core.sync.Progress;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.domain.ethernet.ObservedObject.Rollout;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.VlanId;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanTest {
    private static final SwitchName LEAF = new SwitchName("leaf1");
    private static final Vrf VRF = new Vrf("red", new L3Vni(1), new VlanId(2), Set.of());
    private static final VrfPlacement ROUTED = new VrfPlacement("red", LEAF, new VlanId(2), List.of(), "");
    private static final Segment WEB = new Segment("web", "red", new VlanId(3), new L2Vni(3), null);
    private static final SegmentPlacement BRIDGED =
            new SegmentPlacement("web", "red", LEAF, new VlanId(3), Filter.NONE, Set.of());
    private static final List<FabricObject> ALL = List.of(VRF, ROUTED, WEB, BRIDGED);

    private static DesiredState desiredState(List<FabricObject> wanted) {
        return new DesiredState("red", true, Set.of("web"), wanted, Set.of(), Set.of(LEAF), null);
    }

    private static ChangePlan plan(List<FabricObject> wanted, List<FabricObject> held) {
        return ChangePlan.diff(
                desiredState(wanted), held.stream().map(ObservedObject::settled).toList());
    }

    @Test
    void objectsAreMadeFromTheVrfUpAndRemovedInReverse() {
        assertThat(plan(List.of(BRIDGED, WEB, ROUTED, VRF), List.of()).changes())
                .map(Change::object)
                .isEqualTo(ALL);
        assertThat(plan(List.of(), ALL).changes()).map(Change::object).containsExactly(BRIDGED, WEB, ROUTED, VRF);
    }

    @Test
    void nothingIsRemovedWhileAnotherObjectDependsOnIt() {
        assertThat(plan(List.of(), ALL).sendable(Set.of())).map(Change::object).containsExactly(BRIDGED);
    }

    @Test
    void whatTheDesiredStateDoesNotCoverIsLeftAlone() {
        Vrf other = new Vrf("blue", new L3Vni(9), new VlanId(9), Set.of());

        assertThat(plan(ALL, List.of(other, VRF, ROUTED, WEB, BRIDGED)).changes())
                .isEmpty();
    }

    @Test
    void aChangedVrfIsPlacedAgain() {
        Vrf leaking = new Vrf("red", VRF.vni(), VRF.vlan(), Set.of("65000:9"));

        assertThat(plan(ALL, List.of(leaking, ROUTED, WEB, BRIDGED)).changes())
                .map(Change::object)
                .containsExactly(VRF, ROUTED);
    }

    @ParameterizedTest
    @CsvSource({"SETTLED, Done", "STAGED, Underway", "DEPLOYING, Underway", "FAILED, Faulted"})
    void aSentChangeIsJudgedByItsRollout(Rollout rollout, String progress) {
        ChangePlan left =
                ChangePlan.diff(desiredState(List.of(ROUTED)), List.of(new ObservedObject(ROUTED, rollout, "")));

        assertThat(left.progress(Set.of(new Change(ROUTED, null).id()))
                        .getClass()
                        .getSimpleName())
                .isEqualTo(progress);
    }

    @Test
    void aChangeThatWasAcceptedAndDoesNotShowIsAFault() {
        assertThat(plan(List.of(VRF), List.of()).progress(Set.of(new Change(VRF, null).id())))
                .isInstanceOf(Progress.Faulted.class);
    }
}
