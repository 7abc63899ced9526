package dev.weft.testing;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** The site's isolation and drift, as an operator sees them. */
public record AssuranceClient(Api operator) {
    public static AssuranceClient of(Api sandbox) {
        return new AssuranceClient(sandbox.as("operator"));
    }

    public Reply evidence(TestTenant tenant, String verdict) {
        Reply evidence = operator.get("isolation?tenant=" + tenant.name()).expect(200);
        assertThat(evidence.text("/verdict"))
                .as("%s %s", evidence.json().path("violations"), evidence.json().path("unknown"))
                .isEqualTo(verdict);
        return evidence;
    }

    /** Asserts that all of the tenant's violations are of this kind, and returns the first. */
    public JsonNode violation(TestTenant tenant, String kind) {
        Reply evidence = evidence(tenant, "VIOLATED");
        assertThat(evidence.each("/violations", "/kind")).containsOnly(kind);
        return evidence.list("/violations").get(0);
    }

    public static List<String> tenantsOf(JsonNode finding) {
        return finding.path("tenants").valueStream().map(JsonNode::asText).toList();
    }

    /** Runs a sweep, and returns the drift that is open afterwards or that the sweep has repaired. */
    public List<JsonNode> sweep() {
        List<JsonNode> before = operator.get("drift?status=REPAIRED&limit=1000").list("/items");
        operator.post("drift/sweep", "").expect(200);
        return Stream.concat(
                        operator.get("drift").list("/items").stream(),
                        operator.get("drift?status=REPAIRED&limit=1000").list("/items").stream()
                                .filter(drift -> !before.contains(drift)))
                .collect(toMap(drift -> drift.path("id"), drift -> drift, (one, other) -> one, LinkedHashMap::new))
                .values()
                .stream()
                .toList();
    }

    public JsonNode sweepFindsOne() {
        List<JsonNode> found = sweep();
        assertThat(found).hasSize(1);
        return found.get(0);
    }

    /** Returns the operation that handles a drift or a fault. */
    public StartedOperation flowOf(JsonNode item) {
        return new StartedOperation(
                operator, item.path("operationId").asText(), item.path("id").asText());
    }

    /** Expects one sweep to find and repair one drift of this tenant, and the next sweep to find nothing. */
    public JsonNode repairs(TestTenant tenant) {
        JsonNode drift = sweepFindsOne();
        assertThat(tenantsOf(drift.at("/findings/0"))).contains(tenant.name());
        flowOf(drift).succeeds();
        assertThat(sweep()).isEmpty();
        evidence(tenant, "ISOLATED");
        return drift;
    }

    public Reply decide(JsonNode drift, boolean approved) {
        return operator.post(
                "drift/" + drift.path("id").asText() + "/decision", "{'approved': %s, 'comment': 'Seen'}", approved);
    }

    /** Has a platform admin accept the unreviewed configuration whose path contains this text. */
    public void accept(String path) {
        List<JsonNode> groups = operator.get("isolation/unreviewed?limit=1000").list("/items").stream()
                .filter(group -> group.path("path").asText().contains(path))
                .toList();
        assertThat(groups).isNotEmpty();
        groups.forEach(group -> operator.as("platform-admin")
                .post(
                        "isolation/acceptances",
                        "{'digest': '%s', 'reason': 'Seen'}",
                        group.path("digest").asText())
                .expect(201));
    }
}
