package dev.weft.fabric;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.device.DeviceJson;
import dev.weft.device.DeviceUnavailable;
import dev.weft.fabric.FabricObject.Port;
import dev.weft.fabric.FabricObject.Port.Lacp;
import dev.weft.fabric.FabricObject.Segment;
import dev.weft.fabric.FabricObject.SegmentPlacement;
import dev.weft.fabric.FabricObject.SharedSegment;
import dev.weft.fabric.FabricObject.Vrf;
import dev.weft.fabric.FabricObject.VrfPlacement;
import dev.weft.inventory.Hardware;
import dev.weft.net.Asn;
import dev.weft.net.Cidr;
import dev.weft.net.InterfaceAddress;
import dev.weft.net.Ip;
import dev.weft.net.L2Vni;
import dev.weft.net.L3Vni;
import dev.weft.net.Range;
import dev.weft.net.Rule;
import dev.weft.net.VlanId;
import dev.weft.sandbox.DemoFabric;
import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Vendor;
import dev.weft.sandbox.sim.FabricSimulator;
import dev.weft.sandbox.sim.Fault;
import dev.weft.sandbox.sim.PortState;
import dev.weft.sync.Progress;
import dev.weft.sync.SyncRequest;
import dev.weft.sync.SyncTarget;
import dev.weft.testing.Golden;
import dev.weft.testing.OpenFence;
import dev.weft.testing.Rack;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every driver must do, shown on its simulator. Each test ends by deleting its VPC, and finds the fabric as it began. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class FabricContract {
    protected static final SwitchName LEAF1 = new SwitchName("leaf1");
    protected static final SwitchName LEAF2 = new SwitchName("leaf2");
    protected static final List<SwitchName> BORDERS = List.of(new SwitchName("border2a"), new SwitchName("border2b"));
    protected static final Vrf VRF = new Vrf("wv-1", new L3Vni(50_001), new VlanId(2001), Set.of());
    protected static final Segment WEB =
            new Segment("wn-web", "wv-1", new VlanId(101), new L2Vni(30_001), InterfaceAddress.of("10.0.1.1/24"));
    private static final Segment DB =
            new Segment("wn-db", "wv-1", new VlanId(102), new L2Vni(30_002), InterfaceAddress.of("10.0.2.1/24"));
    private static final SharedSegment PROVISIONING =
            new SharedSegment(Rack.PROVISIONING, new VlanId(3955), Set.of(Ip.of("172.31.0.20")));
    private static final Filter.Entry REPLIES = entry(Rule.Action.ALLOW, Cidr.ANY, null, true);
    private static final Filter.Entry SQL = entry(Rule.Action.ALLOW, Cidr.of("10.0.1.0/24"), "5432-5434", false);
    private static final Filter.Entry NO_SQL = entry(Rule.Action.DENY, Cidr.ANY, "5433", false);
    protected static final Filter ACL = new Filter.Entries(List.of(REPLIES, SQL, NO_SQL));

    protected FabricSimulator fabric;
    private DemoRacks racks;
    private FabricDriver driver;
    private JsonNode before;

    protected abstract Vendor vendor();

    protected abstract FabricDriver driverFor(FabricSimulator simulator);

    @BeforeAll
    void start(@TempDir Path directory) throws IOException {
        racks = new DemoRacks(8, vendor(), false);
        fabric = DemoFabric.start(0, directory.resolve("fabric"), Duration.ofMillis(20), racks);
        driver = driverFor(fabric);
        // Some vendors keep a port's bond and templates, once made, for its next user.
        for (int node : List.of(1, 8)) {
            settle(Goal.of(plug(node, Map.of(PROVISIONING.name(), PROVISIONING.vlan()), PROVISIONING.vlan())));
            settle(Goal.of(plug(node, Map.of(), null)));
        }
        before = withoutBondModes(state());
    }

    @AfterEach
    void deletingEverythingLeavesTheFabricAsItBegan() {
        fabric.setFault(Fault.NONE, null);
        List.of(1, 8)
                .forEach(node ->
                        settle(vpc(List.of(WEB, DB), Filter.NONE, false).narrowedTo(plug(node, Map.of(), null))));
        settle(goal(List.of()));
        assertThat(withoutBondModes(state())).isEqualTo(before);
    }

    @AfterAll
    void stop() throws IOException {
        fabric.close();
    }

    @Test
    void aVpcIsCreatedAndARepeatWritesNothing() {
        Goal goal = vpc(List.of(WEB, DB), ACL, false);
        settle(goal);
        long writes = fabric.report().writes();

        settle(goal);

        assertThat(state().toString()).contains("wv-1", "wn-db", "10.0.2.1", "100.126.0.5/30", "5432");
        assertThat(driver.vrfs()).contains("wv-1", "admin");
        assertThat(fabric.report().writes()).isEqualTo(writes);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8})
    void aPortBootsByPxeJoinsItsSubnetsAndLeavesThem(int node) {
        settle(vpc(List.of(WEB, DB), ACL, false));
        settle(Goal.of(plug(node, Map.of(PROVISIONING.name(), PROVISIONING.vlan()), PROVISIONING.vlan())));
        assertThat(ports(node)).allMatch(port -> port.bootsIn().equals(Optional.of(Rack.PROVISIONING)));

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
                .map(goal -> {
                    settle(goal);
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
        Goal goal = vpc(List.of(WEB, DB), ACL, false);
        settle(goal);
        JsonNode whole = state();
        settle(goal(List.of()));

        fabric.setFault(Fault.LOSE_REPLY, lost);
        settle(goal);

        assertThat(state()).isEqualTo(whole);
    }

    @ParameterizedTest
    @ValueSource(strings = {"stray-port", "route-leak", "drop-acl"})
    void whatWasChangedByHandInsideTheVrfIsSeenAndPutRight(String kind) {
        Goal goal = vpc(List.of(WEB, DB), ACL, false);
        settle(goal);
        fabric.tamper(kind, "wv-1");
        assertThat(changes(goal)).isNotEmpty();

        settle(goal);

        assertThat(changes(goal)).isEmpty();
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
        List<FabricObject> seen = driver.observe(Scope.ofVrf("hand-made-01")).stream()
                .map(Observed::object)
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

    private List<Change> changes(Goal goal) {
        return Plan.diff(goal, new Holdings(driver.observe(Scope.of(List.of(goal))), driver.keepsDefinitions()))
                .changes();
    }

    private List<PortState> ports(int node) {
        return racks.nodes().get(node - 1).frontendPorts().stream()
                .map(port -> fabric.port(port.leaf().value(), port.name()))
                .toList();
    }

    protected void attach(int node) {
        settle(attached(node));
    }

    protected Goal attached(int node) {
        return vpc(List.of(WEB, DB), ACL, true)
                .narrowedTo(plug(node, Map.of(WEB.name(), WEB.vlan(), DB.name(), DB.vlan()), WEB.vlan()));
    }

    private Focus plug(int node, Map<String, VlanId> networks, VlanId untagged) {
        Uplink uplink = racks.nodes().get(node - 1).uplink();
        boolean pxe = networks.containsKey(PROVISIONING.name());
        Port port = new Port(
                uplink, networks, untagged, !uplink.isBond() ? Lacp.NONE : pxe ? Lacp.FALLBACK : Lacp.REQUIRED, false);
        return Focus.on(new Plug(
                port,
                Set.of(WEB.name(), DB.name(), PROVISIONING.name()),
                pxe ? List.of(PROVISIONING) : List.of(),
                Set.of(LEAF1, LEAF2)));
    }

    /** The filter guards the second segment. */
    protected Goal vpc(List<Segment> segments, Filter filter, boolean onLeaves) {
        List<FabricObject> wanted = new ArrayList<>(List.of(VRF));
        wanted.addAll(segments);
        for (SwitchName leaf : Stream.concat(BORDERS.stream(), onLeaves ? Stream.of(LEAF1, LEAF2) : Stream.empty())
                .toList()) {
            Ip link = Ip.of("100.126.0.1").plus(4L * BORDERS.indexOf(leaf));
            wanted.add(new VrfPlacement(
                    VRF.vrf(),
                    leaf,
                    VRF.vlan(),
                    BORDERS.contains(leaf)
                            ? List.of(new Handoff(
                                    leaf,
                                    vendor().port(49),
                                    new VlanId(2),
                                    new InterfaceAddress(link, 30),
                                    link.plus(1),
                                    new Asn(65_100)))
                            : List.of(),
                    ""));
            segments.forEach(segment -> wanted.add(new SegmentPlacement(
                    segment.name(),
                    VRF.vrf(),
                    leaf,
                    segment.vlan(),
                    segment.equals(DB) ? filter : Filter.NONE,
                    Set.of())));
        }
        return goal(wanted);
    }

    protected Goal guarded(Filter filter) {
        return vpc(List.of(WEB, DB), filter, false);
    }

    private Goal goal(List<FabricObject> wanted) {
        return new Goal(
                VRF.vrf(),
                true,
                Set.of(WEB.name(), DB.name()),
                wanted,
                racks.nodes().stream().map(Hardware::uplink).collect(toSet()),
                Set.copyOf(BORDERS),
                null);
    }

    protected static Filter.Entry entry(Rule.Action action, Cidr source, String ports, boolean replies) {
        return new Filter.Entry(
                new Rule(
                        action,
                        Rule.Protocol.TCP,
                        source,
                        Cidr.of("10.0.2.0/24"),
                        null,
                        ports == null ? null : Range.of(ports)),
                replies);
    }

    protected void settle(Goal goal) {
        assertThat(outcome(goal)).isEqualTo(new Progress.Done());
    }

    /** Runs passes as the queue would, until the request is done or refused, or has been put off or faulted twenty times. */
    protected Progress outcome(Goal goal) {
        UUID subject = UUID.randomUUID();
        SyncTarget target =
                new EthernetFabric(Fabric.FRONTEND, (which, subjects) -> Map.of(subject, goal), () -> driver);
        Set<String> written = new HashSet<>();
        AtomicReference<Progress> last = new AtomicReference<>(new Progress.MoreToSend());
        AtomicInteger setbacks = new AtomicInteger();
        await().atMost(Duration.ofSeconds(30))
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(2))
                .until(() -> {
                    List<SyncRequest> request =
                            List.of(new SyncRequest(1, subject, false, "", Set.copyOf(written), 0, ""));
                    boolean sent = last.get() instanceof Progress.Sent || last.get() instanceof Progress.Underway;
                    try {
                        last.set((sent ? target.readBack(request) : target.apply(request, new OpenFence()))
                                .get(request.get(0)));
                    } catch (DeviceUnavailable fault) {
                        last.set(new Progress.Faulted(fault.getMessage()));
                    }
                    if (last.get() instanceof Progress.Sent changes) {
                        written.addAll(changes.changes());
                    } else if (last.get() instanceof Progress.Faulted) {
                        written.clear();
                    }
                    boolean setback = last.get() instanceof Progress.Faulted || last.get() instanceof Progress.Later;
                    return last.get() instanceof Progress.Done
                            || last.get() instanceof Progress.Refused
                            || (setback && setbacks.incrementAndGet() == 20);
                });
        return last.get();
    }
}
