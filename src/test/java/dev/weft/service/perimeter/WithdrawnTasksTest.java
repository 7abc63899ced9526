package dev.weft.service.perimeter;

import static dev.weft.testing.TestTenant.DB;
import static dev.weft.testing.TestTenant.WEB;
import static dev.weft.testing.VpcPerimeterClient.inbound;
import static dev.weft.testing.VpcPerimeterClient.outbound;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.VpcPerimeterClient;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What becomes of a task on a manual firewall that is withdrawn after somebody has opened it. */
class WithdrawnTasksTest extends SandboxTest {
    private static final String OFFICE = "198.51.100.0/24";

    private static StartedOperation opened(StartedOperation request) {
        FIREWALL_ADMIN
                .get("approvals/" + request.approvalSummary().path("id").asText())
                .expect(200);
        return request;
    }

    private static int idsHeldBy(StartedOperation vpc) {
        return count("pool_entry WHERE owner = ?::uuid", vpc.resourceId());
    }

    private static List<String> sources(JsonNode approval) {
        return approval.at("/sheet/rules").findValuesAsText("source");
    }

    @Test
    void everyWayToReadOrClaimATaskIsRecordedOnce() {
        StartedOperation vpc = customer.createVpc(WEB).approve();
        for (String way : List.of(
                "approvals?operationId=OPERATION",
                "approvals/ID",
                "approvals/ID/rules.csv",
                "approvals/ID/rules.nft",
                "/engine-rest/task/TASK/form-variables",
                "/engine-rest/engine/default/task/TASK/localVariables",
                "/engine-rest/task/TASK/claim")) {
            StartedOperation change = new VpcPerimeterClient(vpc).add(outbound("10.0.1.0/24", OFFICE, "25"));
            JsonNode task = change.approvalSummary();
            String path = way.replace("ID", task.path("id").asText())
                    .replace("TASK", task.path("taskId").asText())
                    .replace("OPERATION", change.id());
            assertThat(task.has("openedAt")).isFalse();

            for (int time = 0; time < 2; time++) {
                if (way.endsWith("claim")) {
                    FIREWALL_ADMIN.post(path, "{'userId': 'firewall-admin'}").expect(204);
                } else {
                    FIREWALL_ADMIN.get(path).expect(200);
                }
            }

            assertThat(change.approvalSummary().has("openedAt")).as(way).isTrue();
            assertThat(ADMIN.get("audit?operationId=" + change.id()).each("/items", "/action"))
                    .containsOnlyOnce("approval.open");
        }
    }

    @Test
    void deletingTheVpcOfAnOpenedTaskHoldsItsIdsUntilAnAdminHasChecked() {
        StartedOperation create = opened(customer.readyVpc(WEB));
        JsonNode asked = create.approval();
        int ids = idsHeldBy(create);

        StartedOperation deletion = customer.delete(create.vpcPath());

        JsonNode check = deletion.approval();
        assertThat(check.path("kind").asText()).isEqualTo("REMOVE");
        assertThat(check.at("/sheet/includesHandoff").asBoolean()).isTrue();
        assertThat(check.at("/sheet/handoff")).isEqualTo(asked.at("/sheet/handoff"));
        assertThat(check.at("/sheet/rules")).isEqualTo(asked.at("/sheet/rules"));
        assertThat(idsHeldBy(create)).isEqualTo(ids).isPositive();
        FIREWALL_ADMIN
                .get("approvals/" + asked.path("id").asText() + "/rules.csv")
                .refused(409, "WRONG_STATE", "WITHDRAWN");
        deletion.approve();
        assertThat(idsHeldBy(create)).isZero();
    }

    @Test
    void aTaskThatNobodyOpenedIsWithdrawnWithoutACheck() {
        StartedOperation create = customer.readyVpc(WEB);
        assertThat(create.approvalSummary().toString())
                .contains(customer.name())
                .doesNotContain("10.0.1.0", "sheet");

        customer.delete(create.vpcPath()).succeeds();

        assertThat(idsHeldBy(create)).isZero();
    }

    @Test
    void aHandoffThatMayHaveBeenEnteredIsCheckedWhenItsVpcGoes() {
        StartedOperation create = customer.readyVpc(WEB);
        VpcPerimeterClient edge = new VpcPerimeterClient(create);
        edge.file("nft");

        create.cancel().reaches("CANCELLED");

        assertThat(create.vpc().text("/perimeter")).isEqualTo("CLOSED");
        edge.removalOfTheLastRule().approve();
        StartedOperation deletion = customer.delete(create.vpcPath());
        assertThat(deletion.approval().at("/sheet/includesHandoff").asBoolean()).isTrue();
        deletion.approve();
    }

    @Test
    void cancellingAnOpenedChangeHoldsItsPublicAddressAndNamesTheRuleToPutBack() {
        StartedOperation vpc = customer.createVpc(WEB).approve();
        VpcPerimeterClient edge = new VpcPerimeterClient(vpc);
        String address = edge.nat("10.0.1.5");
        String addresses = vpc.vpcPath() + "/public-addresses";
        String addressPath = addresses + "/" + portal.get(addresses).text("/items/0/id");

        opened(edge.replace(edge.ruleIds().get(0), inbound(OFFICE, address, "22")))
                .cancel()
                .reaches("CANCELLED");

        StartedOperation check = edge.removalOfTheLastRule();
        assertThat(edge.fileOf(check, "csv"))
                .contains("REMOVE,ALLOW,OUTSIDE,HANDOFF," + OFFICE, "KEEP,ALLOW,HANDOFF,OUTSIDE,10.0.1.0/24");
        assertThat(edge.fileOf(check, "nft")).doesNotContain(address).contains("10.0.1.0/24");
        portal.delete(addressPath).refused(409, "IN_USE");
        portal.post("operations/" + check.id() + "/cancel", "").refused(409, "WRONG_STATE");
        check.approve();
        assertThat(edge.statuses()).containsExactly("IN_FORCE");
        portal.delete(addressPath).expect(204);
    }

    @Test
    void anOpenedRequestThatExpiresIsChecked() {
        VpcPerimeterClient edge = new VpcPerimeterClient(customer.createVpc(WEB).approve());
        StartedOperation request =
                opened(edge.addUntil(Instant.parse("2099-01-01T00:00:00Z"), outbound("10.0.1.0/25", OFFICE, "25")));

        SQL.sql("UPDATE perimeter_rule SET expires_at = now() WHERE created_by = ?::uuid")
                .param(request.id())
                .update();

        await().until(request::state, "CANCELLED"::equals);
        assertThat(sources(edge.removalOfTheLastRule().approval())).containsExactly("10.0.1.0/25");
    }

    @Test
    void aDeletedSubnetKeepsItsRangeUntilItsCheckAndTheRestIsCheckedIfTheNewTaskIsRejected() {
        StartedOperation create = opened(customer.readyVpc(WEB, DB));

        StartedOperation deletion = customer.delete(create.subnetPath(0));

        assertThat(sources(deletion.approval())).containsExactly("10.0.1.0/24");
        portal.post(create.vpcPath() + "/subnets", "{'name': 'again', 'cidr': '10.0.1.0/24'}")
                .refused(409, "SUBNET_OVERLAP");
        deletion.approve();
        assertThat(create.approval().at("/sheet").has("withdrawn")).isTrue();
        create.reject();
        assertThat(sources(new VpcPerimeterClient(create).removalOfTheLastRule().approval()))
                .containsExactly("10.0.2.0/24");
    }

    @Test
    void deletingTheProcessOfAnOpenedTaskInCockpitRaisesACheck() {
        StartedOperation create = opened(customer.readyVpc(WEB));

        OPERATOR.delete("/engine-rest/process-instance/" + create.read().text("/processInstanceId"))
                .expect(204);

        assertThat(sources(new VpcPerimeterClient(create).removalOfTheLastRule().approval()))
                .containsExactly("10.0.1.0/24");
    }
}
