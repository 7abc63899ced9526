package dev.weft.testing;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.sandbox.Sandbox;
import java.time.Instant;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The perimeter of one VPC, as its tenant changes it. */
public record VpcPerimeterClient(StartedOperation vpc) {

    public static String inbound(String source, String address, String ports) {
        return "{'direction': 'INBOUND', 'protocol': 'TCP', 'source': '%s', 'publicAddress': '%s', 'ports': '%s'}"
                .formatted(source, address, ports);
    }

    public static String outbound(String source, String destination, String ports) {
        return "{'direction': 'OUTBOUND', 'protocol': 'TCP', 'source': '%s', 'destination': '%s', 'ports': '%s'}"
                .formatted(source, destination, ports);
    }

    public Reply read() {
        return vpc.caller().get(vpc.vpcPath() + "/perimeter").expect(200);
    }

    public List<String> ruleIds() {
        return read().each("/rules", "/id");
    }

    public List<String> statuses() {
        return read().each("/rules", "/status");
    }

    public Reply askForAddress(String kind, String... targets) {
        return vpc.caller()
                .post(
                        vpc.vpcPath() + "/public-addresses",
                        "{'name': '%s', 'kind': '%s', 'targets': ['%s']}",
                        TestTenant.unique("door"),
                        kind,
                        String.join("', '", targets));
    }

    /** A new public address that leads to this host. */
    public String nat(String target) {
        return askForAddress("NAT", target).expect(201).text("/address");
    }

    public Reply ask(String fields, Object... values) {
        return vpc.caller().post(vpc.vpcPath() + "/perimeter/changes", "{" + fields + "}", values);
    }

    public StartedOperation add(String... rules) {
        return ask("'reason': 'Needed', 'add': [%s]", String.join(", ", rules)).accepted();
    }

    public StartedOperation addUntil(Instant expiry, String rule) {
        return ask("'reason': 'Needed', 'expiresAt': '%s', 'add': [%s]", expiry, rule)
                .accepted();
    }

    public StartedOperation replace(String ruleId, String rule) {
        return ask("'reason': 'Needed', 'remove': ['%s'], 'add': [%s]", ruleId, rule)
                .accepted();
    }

    public StartedOperation remove(String... ruleIds) {
        return ask("'remove': ['%s']", String.join("', '", ruleIds)).accepted();
    }

    /** Waits for the operation that removes the newest rule. */
    public StartedOperation removalOfTheLastRule() {
        List<JsonNode> rules = await().until(
                        () -> read().list("/rules"),
                        all -> all.get(all.size() - 1).path("status").asText().equals("REMOVING"));
        return new StartedOperation(
                vpc.caller(), rules.get(rules.size() - 1).path("operationId").asText(), vpc.resourceId());
    }

    /**
     * Assigns the VPC's rules to a subnet directly in the database. They cannot be rendered while that subnet belongs
     * to another VPC.
     */
    public void moveRules(Sandbox sandbox, String subnetId) {
        sandbox.context()
                .getBean(JdbcClient.class)
                .sql("UPDATE perimeter_rule SET subnet_id = ?::uuid WHERE vpc_id = ?::uuid")
                .params(subnetId, vpc.resourceId())
                .update();
    }

    public String file(String format) {
        return vpc.caller()
                .get(vpc.vpcPath() + "/perimeter/rules." + format)
                .expect(200)
                .body();
    }

    public String fileOf(StartedOperation task, String format) {
        return vpc.caller()
                .get("approvals/" + task.approval().path("id").asText() + "/rules." + format)
                .expect(200)
                .body();
    }
}
