package dev.weft.workflow;

import static dev.weft.testing.TestTenant.DB;
import static dev.weft.testing.TestTenant.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.sandbox.ndfc.NdfcSimulator;
import dev.weft.testing.StartedOperation;
import org.junit.jupiter.api.Test;

class SubnetModelsTest extends ModelTest {
    private static final String HTTPS =
            "[{'action': 'ALLOW', 'protocol': 'TCP', 'source': '0.0.0.0/0', 'ports': '443'}]";

    private final StartedOperation vpc = customer.createVpc(WEB).approve();

    @Test
    void anAddedSubnetIsBuiltAndThenApproved() {
        pauseJobs();
        StartedOperation add = customer.addSubnet(vpc, DB);
        assertFlow(add).isWaitingAtExactly("createSegment");
        assertThat(vpc.vpc().text("/status")).isEqualTo("UPDATING");

        runTo(add, "openPerimeter");

        assertFlow(add.approve())
                .isEnded()
                .hasPassedInOrder("createSegment", "markSubnetReady", "openPerimeter", "added");
        assertThat(frontend().gatewaysOf(vpc.vrf())).containsExactlyInAnyOrder("10.0.1.1/24", "10.0.2.1/24");
    }

    @Test
    void aRefusedSubnetIsUndoneAndLeavesTheVpcReady() {
        JsonNode poolsBefore = pools();
        refuseNextWrite();
        StartedOperation add = customer.addSubnet(vpc, DB).reaches("FAILED");

        assertFlow(add).isEnded().hasPassedInOrder("segmentGivenUp", "removeSegment", "markSubnetFailed", "undone");
        assertThat(vpc.vpc().text("/status")).isEqualTo("READY");
        assertThat(frontend().gatewaysOf(vpc.vrf())).containsExactly("10.0.1.1/24");
        assertThat(pools()).isEqualTo(poolsBefore);
    }

    @Test
    void aNewAclIsKeptOnceItIsReadBack() {
        pauseJobs();
        StartedOperation replace = portal.put(vpc.subnetPath(0) + "/acl", HTTPS).accepted();
        assertThat(portal.get(vpc.subnetPath(0)).json().has("acl")).isFalse();
        resumeJobs();

        assertFlow(replace.succeeds()).isEnded().hasPassedInOrder("applyNextAcl", "keepNewAcl", "replaced");
        assertThat(portal.get(vpc.subnetPath(0)).each("/acl", "/ports")).containsExactly("443");
    }

    @Test
    void aCancelledAclIsTakenBackFromTheSwitchThatHadIt() {
        portal.put(vpc.subnetPath(0) + "/acl", HTTPS).accepted().succeeds();
        JsonNode before = frontend().state();
        setBorderLeaves("b", NdfcSimulator.Health.FAILING);
        StartedOperation replace =
                portal.put(vpc.subnetPath(0) + "/acl", "[]").accepted().reaches("BLOCKED");
        setBorderLeaves("b", NdfcSimulator.Health.WELL);

        replace.cancel().reaches("CANCELLED");

        assertFlow(replace).isEnded().hasPassedInOrder("aclGivenUp", "restoreAcl", "dropNewAcl", "undone");
        assertThat(frontend().state()).isEqualTo(before);
        assertThat(portal.get(vpc.subnetPath(0)).each("/acl", "/ports")).containsExactly("443");
    }

    @Test
    void aDeletedSubnetHoldsItsRangeUntilItsRuleIsRemoved() {
        String subnet = vpc.subnetPath(0);
        StartedOperation delete = customer.delete(subnet).awaitsApproval();

        assertFlow(delete).isWaitingAtExactly("closePerimeter");
        assertThat(frontend().networksOf(vpc.vrf())).isEmpty();
        assertThat(delete.approval().at("/sheet/rules")).hasSize(1);
        portal.post(vpc.vpcPath() + "/subnets", "{'name': 'again', 'cidr': '10.0.1.0/24'}")
                .refused(409, "SUBNET_OVERLAP");

        assertFlow(delete.approve())
                .isEnded()
                .hasPassedInOrder(
                        "withdrawOpenApprovals", "removeSegment", "closePerimeter", "forgetSubnet", "deleted");
        portal.get(subnet).expect(404);
        customer.addSubnet(vpc, WEB).awaitsApproval();
    }
}
