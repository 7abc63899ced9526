package dev.weft.workflow;

import static dev.weft.testing.TestTenant.DB;
import static dev.weft.testing.TestTenant.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.StartedOperation;
import org.junit.jupiter.api.Test;

class DeleteVpcModelTest extends ModelTest {
    private final JsonNode poolsBefore = pools();

    @Test
    void approvedRulesGetARemovalTaskThatHoldsTheIds() {
        StartedOperation vpc = customer.createVpc(WEB, DB).approve();
        String vrf = vpc.vrf();
        StartedOperation delete = customer.delete(vpc.vpcPath()).awaitsApproval();

        assertCalled(delete, "close-perimeter").isWaitingAtExactly("removeRules");
        assertThat(frontend().vrfs()).doesNotContain(vrf);
        assertThat(count("pool_entry WHERE owner = ?::uuid AND state = 'QUARANTINED'", vpc.resourceId()))
                .isEqualTo(6);
        assertThat(delete.approval().at("/sheet/includesHandoff").asBoolean()).isTrue();
        FIREWALL_ADMIN
                .post(delete.decisionPath(), "{'approved': false, 'comment': 'No'}")
                .refused(409, "WRONG_STATE", "cannot be rejected");
        portal.post("operations/" + delete.id() + "/cancel", "").refused(409, "WRONG_STATE");

        assertFlow(delete.approve())
                .isEnded()
                .hasPassedInOrder("removeSegments", "removeVrf", "closePerimeter", "forgetVpc", "deleted");
        assertCalled(delete, "close-perimeter")
                .hasPassedInOrder("prepareRemoval", "removeRules", "recordRemoval", "closed");
        assertThat(pools()).isEqualTo(poolsBefore);
    }

    @Test
    void anOpenApprovalIsWithdrawnAndNothingIsLeftToRemove() {
        StartedOperation create = customer.readyVpc(WEB);
        String decision = create.decisionPath();

        StartedOperation delete = customer.delete(create.vpcPath()).succeeds();

        assertCalled(delete, "close-perimeter").isEnded().hasPassed("nothingToRemove");
        assertCalled(create.reaches("CANCELLED"), "open-perimeter")
                .hasPassedInOrder("taskGivenUp", "withdrawApproval", "withdrawn");
        FIREWALL_ADMIN.post(decision, "{'approved': true}").refused(409, "WRONG_STATE", "WITHDRAWN");
        assertThat(pools()).isEqualTo(poolsBefore);
    }

    @Test
    void aPrecreatedNetworkIsRestoredRatherThanRemoved() {
        String reference = registeredNetwork("OPEN");
        StartedOperation vpc = customer.allocate(reference);
        pauseJobs();
        StartedOperation delete = customer.delete(vpc.vpcPath());

        runTo(delete, "restoreNetwork");
        assertThat(ADMIN.get("precreated-networks/" + reference).text("/status"))
                .isEqualTo("QUARANTINED");
        resumeJobs();

        assertFlow(delete.succeeds())
                .isEnded()
                .hasPassedInOrder("restoreNetwork", "forgetVpc", "deleted")
                .hasNotPassed("removeVrf");
        assertThat(ADMIN.get("precreated-networks/" + reference).text("/status"))
                .isEqualTo("AVAILABLE");
    }

    @Test
    void aVniIsNotReissuedUntilAReadShowsItGone() {
        withPoolOf(1, "l2-vni", () -> {
            StartedOperation first = customer.createVpc(WEB).reject();
            String vni = first.vpc().text("/subnets/0/backing/vni");
            pauseJobs();
            StartedOperation delete = customer.delete(first.vpcPath());

            runTo(delete, "removeSegments");
            customer.askForVpc(WEB).refused(409, "POOL_EXHAUSTED", "l2-vni");

            resumeJobs();
            delete.succeeds();
            assertThat(customer.readyVpc(WEB).vpc().text("/subnets/0/backing/vni"))
                    .isEqualTo(vni);
        });
    }
}
