package dev.weft.workflow;

import static dev.weft.testing.TestTenant.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.sandbox.ndfc.NdfcSimulator;
import dev.weft.sandbox.sim.Fault;
import dev.weft.testing.StartedOperation;
import org.junit.jupiter.api.Test;

class CreateVpcModelTest extends ModelTest {
    private final JsonNode fabricBefore = frontend().state();
    private final JsonNode poolsBefore = pools();

    @Test
    void buildsTheVrfThenTheSegmentsThenAsksForApproval() {
        pauseJobs();
        StartedOperation create = customer.createVpc(WEB);
        assertFlow(create).isWaitingAtExactly("createVrf");
        assertThat(create.vpc().text("/status")).isEqualTo("PROVISIONING");

        runTo(create, "createSegments");
        assertThat(frontend().vrfs()).contains(create.vrf());
        assertThat(frontend().networksOf(create.vrf())).isEmpty();

        runTo(create, "openPerimeter");
        assertThat(create.vpc().text("/status")).isEqualTo("READY");
        assertFlow(create.approve())
                .isEnded()
                .hasPassedInOrder("createVrf", "createSegments", "markVpcReady", "openPerimeter", "created");
    }

    @Test
    void aRefusedVrfIsUndone() {
        refuseNextWrite();
        StartedOperation create = customer.createVpc(WEB).reaches("FAILED");

        assertFlow(create)
                .isEnded()
                .hasPassedInOrder("vrfGivenUp", "removeVrf", "markVpcFailed", "undone")
                .hasNotPassed("createSegments");
        assertThat(create.error()).contains("rejected");
        assertNothingIsLeftOf(create);
    }

    @Test
    void refusedSegmentsAreUndoneInReverse() {
        pauseJobs();
        StartedOperation create = customer.createVpc(WEB);
        runTo(create, "createSegments");
        refuseNextWrite();
        resumeJobs();

        assertFlow(create.reaches("FAILED"))
                .isEnded()
                .hasPassedInOrder(
                        "createVrf", "segmentsGivenUp", "removeSegments", "removeVrf", "markVpcFailed", "undone");
        assertNothingIsLeftOf(create);
    }

    @Test
    void aCancelUndoesTheStepThatWasOnlyStarted() {
        setBorderLeaves("b", NdfcSimulator.Health.STALLING);
        StartedOperation create = customer.createVpc(WEB);
        await().until(() -> frontend().vrf(create.vrf()).path("switches").size() == 2);

        create.cancel().reaches("CANCELLED");

        assertFlow(create).isEnded().hasPassedInOrder("vrfGivenUp", "removeVrf", "undone");
        assertNothingIsLeftOf(create);
    }

    @Test
    void aFailedUndoIsAnIncidentAndFreesNoId() {
        pauseJobs();
        StartedOperation create = customer.createVpc(WEB);
        runTo(create, "createSegments");
        NDFC.setFault(Fault.REJECT, null);
        resumeJobs();

        assertFlow(create.reaches("BLOCKED")).isWaitingAtExactly("removeVrf");
        assertThat(count("pool_entry WHERE owner = ?::uuid AND state = 'QUARANTINED'", create.resourceId()))
                .isEqualTo(6);
        portal.post("operations/" + create.id() + "/cancel", "")
                .refused(409, "WRONG_STATE", "cannot be left half done");

        NDFC.setFault(Fault.NONE, null);
        assertNothingIsLeftOf(create.retry().reaches("FAILED"));
    }

    @Test
    void aFailedVpcHoldsNoNameAndCanBeDeleted() {
        String request = customer.body("'subnets': [" + WEB + "]");
        refuseNextWrite();
        StartedOperation failed = portal.post("vpcs", request).accepted().reaches("FAILED");
        StartedOperation second = portal.post("vpcs", request).accepted().awaitsApproval();

        customer.delete(failed.vpcPath()).succeeds();

        assertThat(portal.get("vpcs?tenant=" + customer.name()).each("/items", "/id"))
                .containsExactly(second.resourceId());
        assertThat(frontend().gatewaysOf(second.vrf())).containsExactly("10.0.1.1/24");
    }

    @Test
    void aPrecreatedNetworkIsHandedOverInOneStep() {
        StartedOperation allocate = customer.allocate(registeredNetwork("OPEN"));

        assertFlow(allocate).isEnded().hasPassedInOrder("markVpcReady", "allocated");
    }

    private void assertNothingIsLeftOf(StartedOperation create) {
        assertThat(create.vpc().text("/status")).isEqualTo("FAILED");
        assertThat(frontend().state()).isEqualTo(fabricBefore);
        assertThat(pools()).isEqualTo(poolsBefore);
    }
}
