package dev.weft.service.instance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.sandbox.ironic.IronicSimulator;
import dev.weft.sandbox.sim.Fault;
import dev.weft.testing.AssuranceClient;
import dev.weft.testing.NodeStateRecorder;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.SimulatedNode;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A node that cannot be powered off or wiped is the provider's problem, and not its tenant's. */
class DeadNodesLab extends SandboxTest {

    private final SimulatedNode rack = rack("gpu021");

    private void assertCutOffAndQuarantined(SimulatedNode node) {
        assertThat(node.networks()).isEmpty();
        assertThat(node.pkeys()).isEmpty();
        assertThat(ADMIN.get("nodes/" + node.name()).text("/status")).isEqualTo("QUARANTINED");
    }

    private void mendAndFinish(StartedOperation cleanup, SimulatedNode node) {
        IRONIC.setFault(Fault.NONE, null);
        IRONIC.tamper("mend-nodes");
        cleanup.finishes();
        node.assertIsolatedAndBlank();
        assertThat(ADMIN.get("nodes/" + node.name()).text("/status")).isEqualTo("AVAILABLE");
        assertThat(count("instance WHERE node = ? AND tenant = ?", node.name(), customer.name()))
                .isZero();
    }

    private void allowInstances(int quota) {
        portal.patch("tenants/" + customer.name(), "{'quotas': {'instances': %d}}", quota)
                .expect(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"down", "reject", "dead-bmc"})
    void aServerThatCannotBePoweredOffIsCutOffAndItsTenantIsFree(String trouble) {
        allowInstances(1);
        StartedOperation vpc = customer.readyVpc(TestTenant.WEB);
        String request =
                customer.body("'subnetId': '" + vpc.subnetId(0) + "', 'image': 'ubuntu-24.04', 'node': 'gpu021'");
        String server = "instances/"
                + portal.post("instances", request).accepted().succeeds().resourceId();
        if (trouble.equals("dead-bmc")) {
            IRONIC.setHealth(rack.name(), IronicSimulator.Health.DEAD_BMC);
        } else {
            IRONIC.setFault(Fault.named(trouble), null);
        }

        StartedOperation cleanup;
        try (NodeStateRecorder recorder = new NodeStateRecorder(rack)) {
            cleanup = customer.delete(server).succeeds().cleanup().reaches("BLOCKED");
            assertThat(recorder.moments())
                    .isNotEmpty()
                    .noneMatch(moment -> moment.networks().contains(SimulatedNode.PROVISIONING));
        }

        assertThat(IRONIC.runsTenantSystem(rack.name())).isTrue();
        assertCutOffAndQuarantined(rack);
        assertThat(cleanup.read().text("/cleansUp")).contains(customer.name(), rack.name());
        assertThat(cleanup.steps()).containsExactly("Power node off");
        customer.admin().get("operations/" + cleanup.id()).expect(404);
        portal.get(server).expect(404);
        portal.post("instances?dryRun=true", request.replace("gpu021", "gpu022"))
                .expect(200);
        AssuranceClient.of(ANONYMOUS).evidence(customer, "ISOLATED");
        customer.delete(vpc.vpcPath()).succeeds();
        mendAndFinish(cleanup, rack);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aProvisioningIsUndoneWhileIronicIsDown(boolean hasBooted) {
        StartedOperation vpc = customer.readyVpc(TestTenant.WEB);
        IRONIC.setHealth(rack.name(), IronicSimulator.Health.SILENT);
        IRONIC.setFault(hasBooted ? Fault.NONE : Fault.DOWN, null);
        StartedOperation server = customer.server(vpc.subnetId(0), rack.name());
        await().until(() -> server.steps().contains("Await agent check-in")
                || server.state().equals("BLOCKED"));
        assertThat(rack.pkeys().contains(customer.pkey())).isEqualTo(hasBooted);
        IRONIC.setFault(Fault.DOWN, null);

        StartedOperation cleanup =
                server.cancel().reaches("CANCELLED").cleanup().reaches("BLOCKED");

        customer.delete("instances/" + server.resourceId()).succeeds();
        portal.get("instances/" + server.resourceId()).expect(404);
        customer.delete(vpc.vpcPath()).succeeds();
        assertCutOffAndQuarantined(rack);
        mendAndFinish(cleanup, rack);
    }

    @Test
    void aClusterIsDeletedWhileIronicIsDown() {
        StartedOperation vpc = customer.clusterVpc();
        String cluster =
                "clusters/" + customer.cluster(vpc, 1, "").accepted().succeeds().resourceId();
        SimulatedNode node = rack(portal.get(cluster).text("/nodes/0/node"));
        IRONIC.setFault(Fault.DOWN, null);

        StartedOperation deletion = customer.delete(cluster).succeeds();

        assertCutOffAndQuarantined(node);
        assertThat(portal.get("instances?tenant=" + customer.name()).list("/items"))
                .isEmpty();
        customer.delete(vpc.vpcPath()).succeeds();
        String release = OPERATOR.get("operations?parentId=" + deletion.id()).text("/items/0/id");
        mendAndFinish(new StartedOperation(OPERATOR, release, "").cleanup(), node);
    }

    @Test
    void nodesThatAreBeingWipedCountAgainstTheirTenantUntilTheWipesDeadline() {
        allowInstances(1);
        String subnet = customer.subnet();
        IRONIC.limitCleaning(0);
        try {
            for (String node : List.of("gpu021", "gpu022")) {
                StartedOperation release = customer.delete(
                        "instances/" + customer.server(subnet, node).succeeds().resourceId());
                await().until(() -> release.steps().contains("Wipe disks"));
            }

            customer.askForServer(subnet, "gpu023").refused(409, "LIMIT_EXCEEDED", "still being wiped");

            assertThat(count("node WHERE tenant = ?", customer.name())).isEqualTo(2);
            SQL.sql(
                            "UPDATE instance SET left_vpc_at = left_vpc_at - interval '25 hours' WHERE node = 'gpu021' AND holds_node")
                    .update();
            customer.server(subnet, "gpu023").succeeds();
        } finally {
            IRONIC.limitCleaning(Integer.MAX_VALUE);
        }
    }
}
