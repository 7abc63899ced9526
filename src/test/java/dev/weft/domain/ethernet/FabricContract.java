package dev.weft.domain.ethernet;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.core.sync.Progress;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.VlanId;
import dev.weft.sandbox.DemoFabric;
import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.sim.FabricSimulator;
import dev.weft.sandbox.sim.Fault;
import dev.weft.sandbox.sim.PortState;
import dev.weft.testing.Golden;
import dev.weft.testing.SimulatedNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The tests that every fabric driver must pass on its simulator. After each test the VPC is deleted, and the fabric
 * must be as it was at the start.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class FabricContract extends FabricRig {
    private JsonNode before;

    protected abstract FabricDriver driverFor(FabricSimulator simulator);

    @BeforeAll
    void start(@TempDir Path directory) throws IOException {
        racks = new DemoRacks(8, vendor(), false);
        fabric = DemoFabric.start(0, directory.resolve("fabric"), Duration.ofMillis(20), racks);
        driver = driverFor(fabric);
        fabric.preload(PEER);
        // Some vendors keep a port's bond and templates for its next user, so they are created before the baseline is
        // taken.
        for (int node : List.of(1, 8)) {
            settle(DesiredState.of(plug(node, Map.of(PROVISIONING.name(), PROVISIONING.vlan()), PROVISIONING.vlan())));
            settle(DesiredState.of(plug(node, Map.of(), null)));
        }
        before = withoutBondModes(state());
    }

    @AfterEach
    void deletingEverythingLeavesTheFabricAsItBegan() {
        fabric.setFault(Fault.NONE, null);
        List.of(1, 8)
                .forEach(node ->
                        settle(vpc(List.of(WEB, DB), Filter.NONE, false).narrowedTo(plug(node, Map.of(), null))));
        settle(desiredState(List.of()));
        assertThat(withoutBondModes(state())).isEqualTo(before);
    }

    @AfterAll
    void stop() throws IOException {
        fabric.close();
    }

    @Test
    void aVpcIsCreatedAndARepeatWritesNothing() {
        DesiredState desiredState = vpc(List.of(WEB, DB), ACL, false);
        settle(desiredState);
        long writes = fabric.report().writes();

        settle(desiredState);

        assertThat(state().toString()).contains("wv-1", "wn-db", "10.0.2.1", "100.126.0.5/30", "5432");
        assertThat(driver.vrfs()).contains("wv-1", "admin");
        assertThat(fabric.report().writes()).isEqualTo(writes);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8})
    void aPortBootsByPxeJoinsItsSubnetsAndLeavesThem(int node) {
        settle(vpc(List.of(WEB, DB), ACL, false));
        settle(DesiredState.of(plug(node, Map.of(PROVISIONING.name(), PROVISIONING.vlan()), PROVISIONING.vlan())));
        assertThat(ports(node)).allMatch(port -> port.bootsIn().equals(Optional.of(SimulatedNode.PROVISIONING)));

        attach(node);
        assertThat(ports(node)).allMatch(port -> port.forwarding().equals(Set.of("wn-web", "wn-db")));
        settle(vpc(List.of(WEB, DB), Filter.NONE, true));
        assertThat(ports(node)).allMatch(port -> port.forwarding().size() == 2);

        settle(vpc(List.of(WEB, DB), Filter.NONE, false).narrowedTo(plug(node, Map.of(), null)));
        assertThat(ports(node))
                .allMatch(port -> port.forwarding().isEmpty() && port.attached().isEmpty());
    }

    @Test
    void swappedRulesAnEmptyAclAndANewGatewayEachReachTheFabric() {
        Segment moved = new Segment(WEB.name(), WEB.vrf(), WEB.vlan(), WEB.vni(), InterfaceAddress.of("10.0.9.254/24"));

        List<String> states = Stream.of(
                        vpc(List.of(WEB, DB), ACL, false),
                        vpc(List.of(WEB, DB), new Filter.Entries(List.of(REPLIES, NO_SQL, SQL)), false),
                        vpc(List.of(WEB, DB), new Filter.Entries(List.of(REPLIES)), false),
                        vpc(List.of(moved, DB), Filter.NONE, false))
                .map(desiredState -> {
                    settle(desiredState);
                    return state().toString();
                })
                .toList();

        assertThat(states).doesNotHaveDuplicates();
        assertThat(states.get(2)).doesNotContain("5432");
        assertThat(states.get(3)).contains("10.0.9.254").doesNotContain("10.0.1.1");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5, 9})
    void lostRepliesMakeNoDuplicate(int lost) {
        DesiredState desiredState = vpc(List.of(WEB, DB), ACL, false);
        settle(desiredState);
        JsonNode whole = state();
        settle(desiredState(List.of()));

        fabric.setFault(Fault.LOSE_REPLY, lost);
        settle(desiredState);

        assertThat(state()).isEqualTo(whole);
    }

    @ParameterizedTest
    @ValueSource(strings = {"stray-port", "route-leak", "drop-acl"})
    void whatWasChangedByHandInsideTheVrfIsDetectedAndRepaired(String kind) {
        DesiredState desiredState = vpc(List.of(WEB, DB), ACL, false);
        settle(desiredState);
        fabric.tamper(kind, "wv-1");
        assertThat(changes(desiredState)).isNotEmpty();

        settle(desiredState);

        assertThat(changes(desiredState)).isEmpty();
    }

    @Test
    void aManagementSegmentIsConfinedAsItsGoldenFileShowsAndGoesWithoutATrace() throws IOException {
        JsonNode empty = state();
        settle(management(CONFINED));
        long writes = fabric.report().writes();
        settle(management(CONFINED));

        assertThat(fabric.report().writes()).isEqualTo(writes);
        Golden.check(vendor().name().toLowerCase(Locale.ROOT) + "-management", additions(empty, state()));

        settle(management(
                new Filter.ServicesOnly(CONFINED.subnet(), CONFINED.services().subList(0, 1))));
        assertThat(state().toString()).doesNotContain("172.31.3.7");
        assertThat(changes(management(CONFINED))).hasSize(2);

        settle(management());
        assertThat(state()).isEqualTo(empty);
    }

    @Test
    void aVlanThatSomebodyElseUsesIsRefusedAndLeftAlone() {
        Segment clash = new Segment("wn-web", "wv-1", new VlanId(3951), WEB.vni(), WEB.gateway());

        assertThat(outcome(vpc(List.of(clash), Filter.NONE, true)))
                .isInstanceOfSatisfying(
                        Progress.Refused.class, no -> assertThat(no.reason()).contains("wn-web", "3951"));
    }

    @Test
    void aHandMadeNetworkIsReadWithItsHandoffsAndSpares() {
        List<FabricObject> seen = driver.observe(ReadScope.ofVrf("hand-made-01")).stream()
                .map(ObservedObject::object)
                .toList();

        assertThat(seen).filteredOn(Segment.class::isInstance).hasSize(3);
        assertThat(seen)
                .filteredOn(VrfPlacement.class::isInstance)
                .map(VrfPlacement.class::cast)
                .hasSize(2)
                .allMatch(placement -> placement.foreign().isEmpty()
                        && placement.handoffs().get(0).tag().value() == 1001);
    }

    @Test
    void oneSmallSiteIsConfiguredAsItsGoldenFileShows() throws IOException {
        JsonNode empty = state();
        settle(vpc(List.of(WEB, DB), ACL, false));
        attach(1);
        attach(8);

        Golden.check(vendor().name().toLowerCase(Locale.ROOT), additions(empty, state()));
    }

    @Test
    void allTheRoutingThatTheDriverOffersIsConfiguredAsItsGoldenFileShowsAndGoesWithoutATrace() throws IOException {
        settle(guarded(Filter.NONE));
        JsonNode plain = state();

        settle(routed());
        long writes = fabric.report().writes();
        settle(routed());
        assertThat(fabric.report().writes()).isEqualTo(writes);
        Golden.check(vendor().name().toLowerCase(Locale.ROOT) + "-border", additions(plain, state()));

        settle(guarded(Filter.NONE));
        assertThat(state()).isEqualTo(plain);
        settle(routed());
    }

    private static JsonNode additions(JsonNode old, JsonNode next) {
        if (old.isArray() && next.isArray()) {
            return DeviceJson.array()
                    .addAll(next.valueStream()
                            .filter(item -> old.valueStream().noneMatch(item::equals))
                            .toList());
        }
        if (!old.isObject() || !next.isObject()) {
            return next;
        }
        ObjectNode added = DeviceJson.object();
        next.propertyStream()
                .filter(field -> !field.getValue().equals(old.get(field.getKey()))
                        && !field.getKey().equals("DISABLE_LACP_SUSPEND"))
                .sorted(Map.Entry.comparingByKey())
                .forEach(field -> added.set(field.getKey(), additions(old.path(field.getKey()), field.getValue())));
        return added;
    }

    private static JsonNode withoutBondModes(JsonNode state) {
        JsonNode copy = state.deepCopy();
        copy.findParents("DISABLE_LACP_SUSPEND").forEach(bond -> ((ObjectNode) bond).remove("DISABLE_LACP_SUSPEND"));
        return copy;
    }

    protected JsonNode state() {
        return fabric.report().state();
    }

    private List<Change> changes(DesiredState desiredState) {
        return ChangePlan.diff(
                        desiredState,
                        new ObservedState(
                                driver.observe(ReadScope.of(List.of(desiredState))), driver.keepsDefinitions()))
                .changes();
    }

    private List<PortState> ports(int node) {
        return racks.nodes().get(node - 1).frontendPorts().stream()
                .map(port -> fabric.port(port.leaf().value(), port.name()))
                .toList();
    }
}
