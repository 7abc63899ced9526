package dev.weft.workflow;

import static dev.weft.testing.Peers.ask;
import static dev.weft.testing.Peers.consent;
import static dev.weft.testing.Peers.pathOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BorderModelsTest extends ModelTest {
    private final StartedOperation ours = customer.readyVpc(TestTenant.WEB);

    private String statusOf(StartedOperation request) {
        return portal.get(pathOf(request)).text("/status");
    }

    private StartedOperation askAStranger() {
        return ask(portal, ours, TestTenant.of(ANONYMOUS).readyVpc(TestTenant.DB))
                .accepted()
                .awaitsApproval();
    }

    @Test
    void oneOwnersVpcsArePeeredAtOnceAndUnpeered() {
        StartedOperation request =
                ask(portal, ours, customer.readyVpc(TestTenant.DB)).accepted().succeeds();
        assertFlow(request)
                .isEnded()
                .hasPassedInOrder("placePeers", "leakRoutes", "markPeeringActive", "peered")
                .hasNotPassed("awaitConsent");
        assertThat(statusOf(request)).isEqualTo("ACTIVE");

        assertFlow(customer.delete(pathOf(request)).succeeds())
                .isEnded()
                .hasPassedInOrder("withdrawRoutes", "retractPeers", "forgetPeering", "ended");
    }

    @Test
    void aRequestIsWithdrawnByACancelOrLapses() {
        StartedOperation withdrawn = askAStranger().cancel().reaches("CANCELLED");
        StartedOperation lapsed = askAStranger();
        ENGINE.getManagementService()
                .executeJob(ENGINE.getManagementService()
                        .createJobQuery()
                        .processInstanceId(instanceId(lapsed))
                        .timers()
                        .singleResult()
                        .getId());

        assertFlow(withdrawn).isEnded().hasPassedInOrder("withdrawn", "dropRequest", "dropped");
        assertFlow(lapsed).isEnded().hasPassedInOrder("overdue", "lapsePeering", "lapsed");
        assertThat(lapsed.reaches("FAILED").error()).contains("has not consented");
        assertThat(List.of(statusOf(withdrawn), statusOf(lapsed))).containsOnly("FAILED");
        consent(portal, lapsed).refused(409, "WRONG_STATE");
        portal.delete(pathOf(lapsed)).expect(204);
    }

    @ParameterizedTest
    @CsvSource({"placePeers, placingGivenUp", "leakRoutes, leakGivenUp"})
    void aPeeringThatIsGivenUpLeavesTheFabricAsItWas(String step, String exit) {
        StartedOperation request = askAStranger();
        JsonNode before = frontend().state();
        pauseJobs();
        consent(portal, request).expect(200);
        runTo(request, step);

        request.cancel();
        resumeJobs();

        assertFlow(request.reaches("CANCELLED"))
                .isEnded()
                .hasPassedInOrder("awaitConsent", exit, "retractPeers", "markPeeringFailed", "undone");
        assertThat(frontend().state()).isEqualTo(before);
    }

    @Test
    void aRefusedBorderPolicyGivesWayToTheFormerOne() {
        String path = ours.vpcPath() + "/border";
        assertFlow(ADMIN.put(path, "{'filterRoutes': true}").accepted().succeeds())
                .isEnded()
                .hasPassedInOrder("applyNextBorder", "keepNewPolicy", "changed");
        JsonNode before = frontend().state();
        refuseNextWrite();

        StartedOperation change = ADMIN.put(path, "{}").accepted().reaches("FAILED");

        assertFlow(change).isEnded().hasPassedInOrder("policyGivenUp", "restoreBorder", "dropNewPolicy", "undone");
        assertThat(ADMIN.get(path).text("/filterRoutes")).isEqualTo("true");
        assertThat(frontend().state()).isEqualTo(before);
    }
}
