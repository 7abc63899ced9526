package dev.weft.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.sandbox.ironic.IronicSimulator.Health;
import dev.weft.sandbox.sim.Fault;
import dev.weft.testing.Reply;
import dev.weft.testing.StartedOperation;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClusterModelsLab extends ModelTest {
    private final StartedOperation vpc = customer.clusterVpc();

    private Reply read(StartedOperation cluster) {
        return portal.get("clusters/" + cluster.resourceId()).expect(200);
    }

    private StartedOperation patch(StartedOperation cluster, String body) {
        return portal.patch("clusters/" + cluster.resourceId(), body).accepted();
    }

    private static void setAll(Health health) {
        SANDBOX.devices().racks().nodes().forEach(node -> IRONIC.setHealth(node.name(), health));
    }

    @Test
    void aClusterIsCreatedGrownShrunkAndDeleted() {
        JsonNode poolsBefore = pools();
        StartedOperation cluster = customer.cluster(vpc, 2, "").accepted().succeeds();
        assertFlow(cluster).isEnded().hasPassedInOrder("provisionNodes", "replaceFailed", "recordResult", "settled");
        List<String> first = read(cluster).each("/nodes", "/node");

        assertFlow(patch(cluster, "{'nodeCount': 4}").succeeds()).isEnded().hasPassed("settled");
        List<String> grown = read(cluster).each("/nodes", "/node");
        assertThat(grown).hasSize(4).startsWith(first.toArray(String[]::new));
        assertFlow(patch(cluster, "{'nodeCount': 3}").succeeds())
                .isEnded()
                .hasPassedInOrder("releaseNodes", "markReady", "shrunk");
        patch(cluster, "{'removeNodes': ['" + grown.get(1) + "']}").succeeds();

        assertThat(read(cluster).each("/nodes", "/node")).containsExactly(grown.get(0), grown.get(2));
        assertThat(List.of(read(cluster).text("/status"), read(cluster).text("/nodeCount")))
                .containsExactly("READY", "2");
        rack(grown.get(1)).assertIsolatedAndBlank();
        assertFlow(customer.delete("clusters/" + cluster.resourceId()).succeeds())
                .isEnded()
                .hasPassedInOrder("releaseNodes", "forgetCluster", "deleted");
        grown.forEach(node -> rack(node).assertIsolatedAndBlank());
        assertThat(pools()).isEqualTo(poolsBefore);
        customer.delete(vpc.vpcPath()).succeeds();
    }

    @Test
    void manyNodesWithOneFailingGiveAResultEachAndNoIncident() {
        IRONIC.setHealth("gpu001", Health.FAILS_INSTALL);

        StartedOperation cluster = customer.cluster(vpc, 24, "").accepted().succeeds();

        Reply result = read(cluster);
        assertThat(result.each("/nodes", "/status")).hasSize(25).containsOnlyOnce("FAILED");
        assertThat(result.text("/readyCount")).isEqualTo("24");
        assertThat(result.list("/nodes"))
                .filteredOn(node -> node.has("error"))
                .singleElement()
                .satisfies(node -> assertThat(node.toString()).contains("gpu001", "deploy failed"));
        assertThat(result.list("/nodes"))
                .filteredOn(node -> node.has("controlPlaneAddress"))
                .hasSize(1);
        assertThat(count("audit_entry WHERE tenant = ? AND outcome = 'BLOCKED'", customer.name()))
                .isZero();
        assertThat(portal.get("operations?parentId=" + cluster.id()).list("/items"))
                .hasSize(25);
    }

    @Test
    void withoutASpareTheReadyNodesStayAndTheShortfallIsReported() {
        SQL.sql("UPDATE node SET maintenance = 'held back' WHERE name NOT IN ('gpu001', 'gpu002') AND holder IS NULL")
                .update();
        IRONIC.setHealth("gpu002", Health.DEAD_BMC);
        StartedOperation cluster;
        try {
            cluster = customer.through(customer.admin())
                    .cluster(vpc, 2, "")
                    .accepted()
                    .reaches("FAILED");
        } finally {
            SQL.sql("UPDATE node SET maintenance = NULL").update();
        }

        assertThat(cluster.error()).contains("1 of 2 nodes are ready", "no spare");
        assertThat(read(cluster).text("/status")).isEqualTo("READY");
        patch(cluster, "{'nodeCount': 2}").succeeds();
        assertThat(read(cluster).each("/nodes", "/status")).containsExactly("READY", "READY");
    }

    @Test
    void aFaultThatEveryNodeHasStopsAfterThreeReplacements() {
        setAll(Health.DEAD_BMC);

        StartedOperation cluster = customer.cluster(vpc, 1, "").accepted().reaches("FAILED");

        assertThat(read(cluster).each("/nodes", "/status")).hasSize(4).containsOnly("FAILED");
        assertThat(read(cluster).text("/status")).isEqualTo("FAILED");
        customer.delete(vpc.vpcPath()).succeeds();
    }

    @Test
    void aCancelledGrowthGivesBackOnlyTheNewNodes() {
        StartedOperation cluster = customer.cluster(vpc, 1, "").accepted().succeeds();
        setAll(Health.SILENT);
        StartedOperation growth = patch(cluster, "{'nodeCount': 3}");
        List<String> nodes = read(cluster).each("/nodes", "/node");
        await().until(() -> IRONIC.runsTenantSystem(nodes.get(2)));

        assertFlow(growth.cancel().reaches("CANCELLED"))
                .isEnded()
                .hasPassedInOrder("cancelled", "releaseNewNodes", "recordUndo", "undone");

        assertThat(read(cluster).each("/nodes", "/node")).containsExactly(nodes.get(0));
        assertThat(read(cluster).text("/nodeCount")).isEqualTo("1");
        assertThat(IRONIC.runsTenantSystem(nodes.get(0))).isTrue();
        rack(nodes.get(2)).assertIsolatedAndBlank();
    }

    @Test
    void aCancelledGrowthLeavesANewNodeOnWhichAJobHasStarted() {
        StartedOperation cluster = customer.cluster(vpc, 1, "").accepted().succeeds();
        pauseJobs();
        StartedOperation growth = patch(cluster, "{'nodeCount': 3}");
        List<String> nodes = read(cluster).each("/nodes", "/node");
        IRONIC.setHealth(nodes.get(2), Health.SILENT);
        resumeJobs();
        await().until(() -> read(cluster).text("/nodes/1/status"), "READY"::equals);
        portal.put("clusters/" + cluster.resourceId() + "/jobs/1", "{'nodes': '%s'}", nodes.get(1))
                .expect(200);

        growth.cancel().reaches("CANCELLED");

        assertThat(read(cluster).each("/nodes", "/node")).isEqualTo(nodes.subList(0, 2));
        assertThat(IRONIC.runsTenantSystem(nodes.get(1))).isTrue();
        rack(nodes.get(2)).assertIsolatedAndBlank();
    }

    @Test
    void aCreationCancelledBeforeAnyNodeStartedTouchesNoDevice() {
        pauseJobs();
        long writes = IRONIC.report().writes();
        StartedOperation cluster = customer.cluster(vpc, 3, "").accepted().cancel();
        resumeJobs();

        cluster.reaches("CANCELLED");

        assertThat(read(cluster).text("/status")).isEqualTo("FAILED");
        assertThat(IRONIC.report().writes()).isEqualTo(writes);
        assertThat(count("node WHERE tenant = ?", customer.name())).isZero();
    }

    @Test
    void blockedNodesBlockTheirClusterAndOneRetryMovesThemAll() {
        UFM.setFault(Fault.DOWN, null);
        StartedOperation cluster = customer.cluster(vpc, 2, "").accepted().reaches("BLOCKED");
        assertThat(cluster.error()).contains("2 nodes are BLOCKED");
        UFM.setFault(Fault.NONE, null);

        cluster.retry().succeeds();

        assertThat(read(cluster).text("/readyCount")).isEqualTo("2");
    }

    @Test
    void aWipeThatFailsDoesNotHoldUpTheClustersDeletion() {
        StartedOperation cluster = customer.cluster(vpc, 1, "").accepted().succeeds();
        String node = read(cluster).text("/nodes/0/node");
        IRONIC.setHealth(node, Health.FAILS_WIPE);

        StartedOperation deletion =
                customer.delete("clusters/" + cluster.resourceId()).succeeds();

        assertThat(ADMIN.get("nodes/" + node).text("/status")).isEqualTo("QUARANTINED");
        IRONIC.tamper("mend-nodes");
        IRONIC.setByHand(node, "maintenance", false);
        new StartedOperation(
                        OPERATOR,
                        OPERATOR.get("operations?parentId=" + deletion.id()).text("/items/0/id"),
                        "")
                .cleanup()
                .finishes();
        rack(node).assertIsolatedAndBlank();
    }
}
