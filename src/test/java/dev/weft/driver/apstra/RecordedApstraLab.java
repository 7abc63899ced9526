package dev.weft.driver.apstra;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.domain.ethernet.Filter;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ObservedObject.Rollout;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.VlanId;
import dev.weft.testing.LabData;
import dev.weft.testing.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Runs the driver against the Apstra 4.0 replies that Juniper's Python client keeps for its own tests. */
class RecordedApstraLab extends StubbedApstra {
    static JsonNode recorded(String name) throws IOException {
        return Reply.parse(Files.readString(LabData.path("apstra/" + name + ".json")));
    }

    private static void replay(String path, String name) throws IOException {
        answer("GET " + BLUEPRINT + path, 200, recorded(name).toString());
    }

    private List<FabricObject> observe(ReadScope scope) {
        return driver.observe(scope).stream().map(ObservedObject::object).toList();
    }

    @Test
    void readsTheZonesWithTheDefaultOneThatHasNoNumbers() throws IOException {
        replay("security-zones", "get_security_zones");

        assertThat(driver.vrfs()).containsExactlyInAnyOrder("blue", "default");
        assertThat(observe(ReadScope.ofVrf("blue")))
                .containsExactly(new Vrf("blue", new L3Vni(5000), new VlanId(2), Set.of()));
        assertThat(create(new Vrf("red", new L3Vni(5009), new VlanId(9), Set.of())))
                .isEmpty();
    }

    /**
     * The recorded networks and the recorded pair come from different blueprints, so one binding is given the pair's
     * ID.
     */
    @Test
    void readsANetworkOnBothLeavesOfAPair() throws IOException {
        JsonNode pair = recorded("qe_get_rd_nodes").at("/items/0/rg");
        String leaves = "{'system': {'id': 's1', 'label': 'leaf1', 'role': 'leaf'}, %1$s},"
                + "{'system': {'id': 's2', 'label': 'leaf2', 'role': 'leaf'}, %1$s}";
        found("hosted_interfaces", leaves.formatted("'port': {'id': 'p', 'if_name': null}"));
        found("redundancy_group", leaves.formatted("'pair': " + pair));
        shows(
                "virtual-networks",
                recorded("get_virtual_networks")
                        .toString()
                        .replace(
                                "141e7ea7-144f-4773-a84f-ef0ba637f4a3",
                                pair.path("id").asText()));

        assertThat(observe(new ReadScope(Set.of(), Set.of("finance-db"), Set.of())))
                .containsExactly(
                        new Segment(
                                "finance-db", "", new VlanId(5), new L2Vni(5001), InterfaceAddress.of("10.30.44.1/24")),
                        new SegmentPlacement(
                                "finance-db", "", new SwitchName("leaf1"), new VlanId(5), Filter.NONE, Set.of()),
                        new SegmentPlacement(
                                "finance-db", "", new SwitchName("leaf2"), new VlanId(5), Filter.NONE, Set.of()));
    }

    @Test
    void findsTheAuthorOfABlueprintThatWasNeverDeployed() throws IOException {
        replay("diff-status", "get_diff_status");
        replay("tasks", "get_bp_tasks_complete");

        assertThat(hold()).map(ObservedObject::vendorState).get().asString().contains("uncommitted changes of admin");
    }

    @Test
    void waitsForTasksThatAreStillRunning() throws IOException {
        replay("tasks", "get_bp_active_tasks");

        assertThat(hold()).map(ObservedObject::rollout).contains(Rollout.DEPLOYING);
    }

    @Test
    void commitsNothingWhileThereAreBuildErrors() throws IOException {
        stagedAfter("weft succeeded security-zones");
        replay("errors", "bp_errors_active");

        driver.resume(fence);

        assertThat(writes()).isEmpty();
        assertThat(hold())
                .map(ObservedObject::vendorState)
                .get()
                .asString()
                .contains("Domain ID for autonomous system");
    }

    @Test
    void readsTheSwitchesCountersFromTheListOfBlueprints() throws IOException {
        JsonNode blueprints = recorded("blueprints");
        ObjectNode own = ((ObjectNode) blueprints.at("/items/0")).put("id", "demo");
        answer("GET /api/blueprints", 200, blueprints.toString());
        assertThat(hold()).isEmpty();

        own.withObject("/deployment_status/drain_config").put("num_pending", 1);
        answer("GET /api/blueprints", 200, blueprints.toString());
        assertThat(hold()).map(ObservedObject::rollout).contains(Rollout.DEPLOYING);
    }

    @Test
    void aSwitchThatDeviatesFromItsRenderedConfigurationIsNotTrusted() throws IOException {
        replay("anomalies", "bp_anomalies");
        found("hosted_interfaces", """
                {'system': {'id': 's1', 'label': 'leaf1', 'role': 'leaf', 'system_id': '525400CFDEB3'},
                 'port': {'id': 'p1', 'if_name': 'et-0/0/1'}}""");

        assertThat(hold()).map(ObservedObject::toString).get().asString().contains("switch leaf1", "config deviation");
    }

    @Test
    void linksWhosePortsHaveNoNamesYetAreNotListedAsCables() throws IOException {
        replay("cabling-map/lldp", "get_cabling_map");

        assertThat(driver.survey().cables()).isEmpty();
    }
}
