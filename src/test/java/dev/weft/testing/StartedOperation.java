package dev.weft.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** An accepted operation, seen by the caller who started it. */
public record StartedOperation(Api caller, String id, String resourceId) {
    public Reply read() {
        return caller.get("operations/" + id).expect(200);
    }

    public String state() {
        return read().text("/state");
    }

    /** Waits for the operation to stop running, and expects it to stop in this state. */
    public StartedOperation reaches(String state) {
        Reply stopped = caller.get("operations/" + id + "?wait=90s").expect(200);
        assertThat(stopped.text("/state")).as(stopped.body()).isEqualTo(state);
        return this;
    }

    public StartedOperation succeeds() {
        return reaches("SUCCEEDED");
    }

    public StartedOperation awaitsApproval() {
        return reaches("WAITING_FOR_APPROVAL");
    }

    public List<String> steps() {
        return read().each("/steps", "/name");
    }

    public String error() {
        return read().text("/error/detail");
    }

    public StartedOperation cancel() {
        return caller.post("operations/" + id + "/cancel", "").accepted();
    }

    public StartedOperation retry() {
        return caller.post("operations/" + id + "/retry", "").accepted();
    }

    /** Abandons it as an operator would, and returns its clean-up. */
    public StartedOperation abandon() {
        Reply ended = operator()
                .post("operations/" + id + "/abandon", "{'reason': 'The device is dead'}")
                .expect(200);
        assertThat(List.of(ended.text("/state"), ended.text("/error/code"))).containsExactly("FAILED", "ABANDONED");
        return cleanup();
    }

    /** Returns the clean-up operation that has taken over the rest of this one, seen by an operator. */
    public StartedOperation cleanup() {
        Api operator = operator();
        Reply own = operator.get("operations/" + id).expect(200);
        assertThat(own.text("/cleanupId")).as(own.body()).isNotEmpty();
        return new StartedOperation(operator, own.text("/cleanupId"), resourceId);
    }

    /** Retries a clean-up, unless its timer has already done so, and expects it to succeed. */
    public StartedOperation finishes() {
        assertThat(caller.post("operations/" + id + "/retry", "").status()).isIn(202, 409);
        return succeeds();
    }

    /** Returns the summary of the operation's one pending approval. This does not mark the task as opened. */
    public JsonNode approvalSummary() {
        return onlyOneIn("approvals/summaries");
    }

    /** Returns the operation's one pending approval with its sheet. This marks the task as opened. */
    public JsonNode approval() {
        return onlyOneIn("approvals");
    }

    private JsonNode onlyOneIn(String list) {
        List<JsonNode> open = firewallAdmin()
                .get(list + "?operationId=" + awaitsApproval().id)
                .list("/items");
        assertThat(open).hasSize(1);
        return open.get(0);
    }

    public String decisionPath() {
        return decisionPathOf(approvalSummary());
    }

    private static String decisionPathOf(JsonNode approval) {
        return "approvals/" + approval.path("id").asText() + "/decision";
    }

    public StartedOperation approve() {
        firewallAdmin().post(decisionPathOf(approval()), "{'approved': true}").expect(200);
        return succeeds();
    }

    public StartedOperation reject() {
        firewallAdmin()
                .post(decisionPathOf(approval()), "{'approved': false, 'comment': 'Not agreed'}")
                .expect(200);
        return succeeds();
    }

    public String vpcPath() {
        return "vpcs/" + resourceId;
    }

    public Reply vpc() {
        return caller.get(vpcPath()).expect(200);
    }

    public String vrf() {
        return vpc().text("/backing/vrf");
    }

    public String subnetId(int index) {
        return vpc().each("/subnets", "/id").get(index);
    }

    public String subnetPath(int index) {
        return "subnets/" + subnetId(index);
    }

    private Api operator() {
        return caller.as("operator");
    }

    private Api firewallAdmin() {
        return caller.as("firewall-admin");
    }
}
