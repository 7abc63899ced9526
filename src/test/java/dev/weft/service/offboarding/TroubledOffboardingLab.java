package dev.weft.service.offboarding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.sandbox.ndfc.NdfcSimulator;
import dev.weft.sandbox.sim.Fault;
import dev.weft.testing.AssuranceClient;
import dev.weft.testing.Peers;
import dev.weft.testing.Reply;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import dev.weft.testing.VpcPerimeterClient;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TroubledOffboardingLab extends SandboxTest {

    @AfterEach
    void repairTheLeaf() {
        NDFC.setHealth("leaf2", NdfcSimulator.Health.WELL);
    }

    private static StartedOperation offboard(TestTenant tenant) {
        return tenant.portal().post(pathOf(tenant), "").accepted();
    }

    private static String pathOf(TestTenant tenant) {
        return "tenants/" + tenant.name() + "/offboarding";
    }

    private void confirmNextRemoval() {
        List<JsonNode> tasks = await().until(
                        () -> FIREWALL_ADMIN
                                .get("approvals/summaries?tenant=" + customer.name())
                                .list("/items"),
                        open -> !open.isEmpty());
        assertThat(tasks)
                .singleElement()
                .matches(task -> task.path("kind").asText().equals("REMOVE"));
        FIREWALL_ADMIN
                .post("approvals/" + tasks.get(0).path("id").asText() + "/decision", "{'approved': true}")
                .expect(200);
    }

    @Test
    void thePerimeterIsClosedWhileAReleaseIsStuckAndADeadNodeDoesNotKeepTheTenant() {
        StartedOperation vpc = customer.createVpc(TestTenant.WEB).approve();
        String vrf = vpc.vrf();
        StartedOperation server = customer.server(vpc.subnetId(0), "gpu021").succeeds();
        List.of(UFM, IRONIC).forEach(device -> device.setFault(Fault.DOWN, null));
        StartedOperation release =
                customer.delete("instances/" + server.resourceId()).reaches("BLOCKED");

        StartedOperation offboarding = offboard(customer);

        confirmNextRemoval();
        assertThat(offboarding.reaches("BLOCKED").error()).contains(release.id());
        assertThat(new VpcPerimeterClient(vpc).statuses()).isEmpty();
        UFM.setFault(Fault.NONE, null);
        offboarding.retry();
        confirmNextRemoval();
        offboarding.succeeds();
        assertThat(frontend().state().toString()).doesNotContain(vrf);
        assertThat(portal.get(pathOf(customer)).each("/quarantined", "")).containsExactly("node gpu021");
        IRONIC.setFault(Fault.NONE, null);
        release.cleanup().finishes();
        rack("gpu021").assertIsolatedAndBlank();
    }

    @Test
    void aRetryReachesTheNodesOfABlockedCluster() {
        StartedOperation cluster =
                customer.cluster(customer.clusterVpc(), 1, "").accepted().succeeds();
        String node = portal.get("clusters/" + cluster.resourceId()).text("/nodes/0/node");
        UFM.setFault(Fault.DOWN, null);
        StartedOperation offboarding = offboard(customer).reaches("BLOCKED");
        UFM.setFault(Fault.NONE, null);

        offboarding.retry().succeeds();

        rack(node).assertIsolatedAndBlank();
    }

    @Test
    void twoPeeredTenantsAreOffboardedTogether() {
        List<TestTenant> both = List.of(customer, TestTenant.of(ANONYMOUS));
        List<StartedOperation> vpcs = together(2, i -> both.get(i).readyVpc(Peers.subnet("10.7." + i + ".0/24")));
        List<String> vrfs = vpcs.stream().map(StartedOperation::vrf).toList();
        Peers.peer(vpcs.get(0), vpcs.get(1));

        together(2, i -> offboard(both.get(i))).forEach(StartedOperation::succeeds);

        assertThat(frontend().state().toString()).doesNotContain(vrfs);
    }

    @Test
    void aTenantOnADeadSwitchIsClosedAndWhatThatSwitchHoldsIsFreedOnlyWhenItIsBack() {
        StartedOperation stuck = customer.readyVpc(TestTenant.WEB);
        String vrf = stuck.vrf();
        String otherVrf = customer.readyVpc(TestTenant.DB).vrf();
        String pkey = customer.pkey();
        customer.server(stuck.subnetId(0), "gpu021").succeeds();
        NDFC.setHealth("leaf2", NdfcSimulator.Health.FAILING);

        StartedOperation cleanup = offboard(customer).reaches("BLOCKED").abandon();

        Reply record = portal.get(pathOf(customer));
        assertThat(record.text("/closedAt")).isNotEmpty();
        assertThat(record.each("/quarantined", ""))
                .containsExactlyInAnyOrder(
                        "node gpu021",
                        "PKey " + pkey,
                        "VPC research/" + stuck.vpc().text("/name"));
        assertThat(portal.get("operations?tenant=" + customer.name()).list("/items"))
                .allMatch(one -> one.has("endedAt"));
        assertThat(frontend().state().toString()).contains(vrf).doesNotContain(otherVrf);
        assertThat(rack("gpu021").pkeys()).isEmpty();
        AssuranceClient.of(ANONYMOUS).evidence(customer, "UNKNOWN");

        repairTheLeaf();
        cleanup.finishes();

        assertThat(portal.get(pathOf(customer)).list("/quarantined")).isEmpty();
        assertThat(frontend().state().toString()).doesNotContain(vrf);
        rack("gpu021").assertIsolatedAndBlank();
    }
}
