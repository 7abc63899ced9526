package dev.weft.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** An accepted operation, as the caller who started it follows it. */
public record Started(Api caller, String id, String resourceId) {
    public Reply read() {
        return caller.get("operations/" + id).expect(200);
    }

    public String state() {
        return read().text("/state");
    }

    /** Waits for the operation to stop running, and expects it to stop in this state. */
    public Started reaches(String state) {
        Reply stopped = caller.get("operations/" + id + "?wait=90s").expect(200);
        assertThat(stopped.text("/state")).as(stopped.body()).isEqualTo(state);
        return this;
    }

    public Started succeeds() {
        return reaches("SUCCEEDED");
    }

    public Started awaitsApproval() {
        return reaches("WAITING_FOR_APPROVAL");
    }

    public List<String> steps() {
        return read().each("/steps", "/name");
    }

    public String error() {
        return read().text("/error/detail");
    }

    public Started cancel() {
        return caller.post("operations/" + id + "/cancel", "").accepted();
    }

    public Started retry() {
        return caller.post("operations/" + id + "/retry", "").accepted();
    }

    /** Its one open approval. */
    public JsonNode approval() {
        List<JsonNode> open = firewallAdmin()
                .get("approvals?operationId=" + awaitsApproval().id)
                .list("/items");
        assertThat(open).hasSize(1);
        return open.get(0);
    }

    public String decisionPath() {
        return "approvals/" + approval().path("id").asText() + "/decision";
    }

    public Started approve() {
        firewallAdmin().post(decisionPath(), "{'approved': true}").expect(200);
        return succeeds();
    }

    public Started reject() {
        firewallAdmin()
                .post(decisionPath(), "{'approved': false, 'comment': 'Not agreed'}")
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

    private Api firewallAdmin() {
        return caller.as("firewall-admin");
    }
}
