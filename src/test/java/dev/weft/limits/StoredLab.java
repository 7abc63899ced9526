package dev.weft.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.platform.limits.HistoryBudget;
import dev.weft.platform.limits.RateLimits;
import dev.weft.testing.Api;
import dev.weft.testing.Exporter;
import dev.weft.testing.Reply;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.Scheduler;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import dev.weft.testing.VpcPerimeterClient;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** Checks the limits on storage and computation that a tenant can cause and that no quota covers. */
class StoredLab extends SandboxTest {
    private static final String LABELS = LargestRequests.labels(64);

    private final Api own = customer.admin();
    private final String projects = "tenants/" + customer.name() + "/projects";

    @Test
    void refusedCallsLeaveFewAndShortAuditEntriesAndHideNoOtherRefusal() {
        Instant start = Instant.now();
        for (int i = 0; i < 400; i++) {
            own.get("x".repeat(6000)).expect(404);
        }
        own.post("vpcs", "{'%s': 1}", "y".repeat(40_000)).refused(400, "UNKNOWN_FIELD");
        own.get("pools").expect(403);

        String refused = "audit_entry WHERE tenant = ? AND outcome = 'REFUSED' AND ";
        assertThat(count(refused + "action LIKE 'GET /api/v1/xxx%'", customer.name()))
                .isBetween(
                        300, 301 + (int) Duration.between(start, Instant.now()).toSeconds());
        assertThat(count(refused + "length(action || detail) > 1000", customer.name()))
                .isZero();
        assertThat(count(refused + "action = 'GET /api/v1/pools'", customer.name()))
                .isOne();
    }

    @Test
    void aTenantWhoseHistoryGrowsTooFastMayReadButNotChange() {
        String vpc = customer.readyVpc(TestTenant.WEB).vpcPath();
        bean(RateLimits.class).countStored(HistoryBudget.CHANGES, customer.name(), 9_800_000);

        Reply refused = Stream.generate(() -> own.patch(vpc, "{'labels': %s}", LABELS))
                .limit(100)
                .filter(reply -> reply.status() != 200)
                .findFirst()
                .orElseThrow();

        refused.refused(429, "TOO_MANY_REQUESTS", "10 changes a second");
        own.get(vpc).expect(200);
        await().until(() -> own.patch(vpc, "{'name': 'later'}").status() == 200);
    }

    @Test
    void aTenantThatHasUsedUpItsChangesStopsNeitherStaffNorARemovalNorItsScheduler() {
        Scheduler slurm = Scheduler.ofNewCluster(customer, 1, "");
        TestTenant self = customer.through(own);
        StartedOperation vpc = self.createVpc(TestTenant.WEB, TestTenant.DB).approve();
        VpcPerimeterClient edge = new VpcPerimeterClient(vpc);
        String rule = VpcPerimeterClient.outbound("10.0.1.0/24", "198.51.100.0/24", "443");
        edge.add(rule).approve();
        useUp(HistoryBudget.CHANGES, customer);

        self.askForVpc(TestTenant.WEB).refused(429, "TOO_MANY_REQUESTS", "10 changes a second");
        customer.askForVpc(TestTenant.WEB).refused(429, "TOO_MANY_REQUESTS", "10 changes a second");
        edge.ask("'reason': 'Needed', 'add': [%s]", rule.replace("443", "444")).refused(429, "TOO_MANY_REQUESTS");

        slurm.start("job", slurm.on(0)).expect(200);
        slurm.end("job").expect(204);
        ADMIN.put(vpc.subnetPath(0) + "/acl", "[]").accepted().succeeds();
        self.delete(vpc.subnetPath(1)).approve();
        String vrf = portal.get(vpc.vpcPath()).text("/backing/vrf");
        assertThat(frontend().gatewaysOf(vrf)).containsExactly("10.0.1.1/24");
        List<String> rules = edge.ruleIds();
        edge.remove(rules.get(0)).approve();
        assertThat(edge.ruleIds()).containsExactly(rules.get(1));
        customer.delete("clusters/" + slurm.clusterId()).succeeds();
    }

    @Test
    void jobsHaveABudgetOfTheirOwnAndCanAlwaysEnd() {
        Scheduler slurm = Scheduler.ofNewCluster(customer, 1, "");
        bean(RateLimits.class).countStored(HistoryBudget.CHANGES, customer.name(), 9_950_000);
        slurm.api().put(slurm.path(), LargestRequests.jobs(200, slurm.on(0))).expect(200);
        own.post(projects, "{'name': 'after-jobs'}").expect(201);

        useUp(HistoryBudget.JOBS, customer);

        slurm.start("more", slurm.on(0)).refused(429, "TOO_MANY_REQUESTS", "100 changes to jobs a second");
        slurm.end("job0").expect(204);
        own.post(projects, "{'name': 'still'}").expect(201);
    }

    /** Overdraws the tenant's budget so far that it cannot refill during the test. */
    private static void useUp(HistoryBudget budget, TestTenant tenant) {
        bean(RateLimits.class).countStored(budget, tenant.name(), 1_000_000_000);
    }

    @Test
    void concurrentRequestsCannotExceedTheLimitOnProjects() {
        SQL.sql(
                        "INSERT INTO project (tenant, name, quotas, labels) SELECT ?, 'p' || n, '{}', '{}' FROM generate_series(1, 997) n")
                .param(customer.name())
                .update();

        List<Reply> replies = together(6, i -> portal.post(projects, "{'name': 'late%d'}", i));

        assertThat(replies)
                .filteredOn(reply -> reply.status() != 201)
                .hasSize(4)
                .allSatisfy(reply -> reply.refused(409, "LIMIT_EXCEEDED", "projects is 1000"));
        assertThat(count("project WHERE tenant = ?", customer.name())).isEqualTo(1000);
    }

    @Test
    void labelsOverTheirTotalCanShrinkButNotGrow() {
        SQL.sql(
                        "INSERT INTO project (tenant, name, quotas, labels) SELECT ?, 'p' || n, '{}', ?::jsonb FROM generate_series(1, 100) n")
                .params(customer.name(), LABELS.replace('\'', '"'))
                .update();

        own.post(projects, "{'name': 'more', 'labels': {'a': 'b'}}").refused(409, "LIMIT_EXCEEDED", "labels");
        own.patch(projects + "/research", "{'labels': {'a': 'b'}}").refused(409, "LIMIT_EXCEEDED", "labels");
        own.patch(projects + "/p1", "{'labels': {'a': 'b'}}").expect(200);
        own.post(projects, "{'name': 'plain'}").expect(201);
    }

    @Test
    void aVpcsReservedAddressesAreCapped() {
        StartedOperation vpc = customer.readyVpc(
                "{'name': 'wide', 'cidr': '10.0.0.0/16'}", "{'name': 'other', 'cidr': '10.1.0.0/24'}");
        SQL.sql("""
                INSERT INTO address (id, subnet_id, address, name, labels)
                SELECT gen_random_uuid(), ?::uuid, '10.0.0.1'::inet + n, 'held', '{}' FROM generate_series(1, 4095) n""").param(vpc.subnetId(0)).update();
        String addresses = vpc.subnetPath(1) + "/addresses";

        String last = own.post(addresses, "{'name': 'last'}").expect(201).text("/id");
        own.post(addresses, "{'name': 'more'}").refused(409, "LIMIT_EXCEEDED", "4096");
        own.delete(addresses + "/" + last).expect(204);
        own.post(addresses, "{'name': 'more'}").expect(201);
    }

    @Test
    void aTenantWithManyFailedResourcesMustDeleteThemFirst() {
        StartedOperation vpc = customer.readyVpc(TestTenant.WEB);
        SQL.sql("""
                INSERT INTO subnet OVERRIDING SYSTEM VALUE
                SELECT copy.* FROM subnet, generate_series(1, 500) n, jsonb_populate_record(subnet, jsonb_build_object(
                  'seq', -n, 'id', gen_random_uuid(), 'status', 'FAILED', 'stage', 'ABSENT', 'holds_ids', false)) copy
                WHERE subnet.id = ?::uuid""").param(vpc.subnetId(0)).update();

        customer.askForVpc(TestTenant.WEB).refused(409, "LIMIT_EXCEEDED", "500 or more FAILED");
        customer.delete(vpc.vpcPath()).succeeds();
        customer.readyVpc(TestTenant.WEB);
    }

    @Test
    void theSizeOfHostListsAndTheJobsOnANodeAreCapped() {
        Scheduler slurm = Scheduler.ofNewCluster(customer, 2, "");

        slurm.api()
                .put(slurm.path(), LargestRequests.jobs(300, "g[1-65536]"))
                .refused(400, "INVALID_VALUE", "at most 262144 names");
        slurm.start("wide", "g[1-65536]").refused(400, "INVALID_VALUE", "names 65536 nodes", "has 2");
        slurm.api().put(slurm.path(), LargestRequests.jobs(2049, "g1")).refused(409, "LIMIT_EXCEEDED", "2048");
        // These jobs start after the scheduler's list was taken, so that list does not end them.
        SQL.sql("""
                WITH started AS (
                  INSERT INTO job (cluster_id, tenant, project, job_id, nodes, status, started_at)
                  SELECT ?::uuid, ?, ?, 'later' || n, ARRAY[?], 'READY', '2100-01-01' FROM generate_series(1, 1000) n RETURNING id)
                INSERT INTO job_node SELECT id, ?::uuid, false FROM started""")
                .params(slurm.clusterId(), customer.name(), TestTenant.PROJECT, slurm.on(0))
                .param(portal.get("clusters/" + slurm.clusterId()).list("/nodes").stream()
                        .filter(member -> member.path("node").asText().equals(slurm.on(0)))
                        .findFirst()
                        .orElseThrow()
                        .path("instanceId")
                        .asText())
                .update();
        Reply crowded = slurm.api()
                .put(slurm.path(), LargestRequests.jobs(26, slurm.on(0)))
                .expect(200);

        assertThat(crowded.list("/started")).hasSize(24);
        assertThat(crowded.each("/refused", "/code")).containsExactly("LIMIT_EXCEEDED", "LIMIT_EXCEEDED");
        slurm.start("elsewhere", slurm.on(1)).expect(200);
        slurm.end("job0").expect(204);
        slurm.start("next", slurm.on(0)).expect(200);
    }

    @Test
    void onlyTheProvidersSendersMayExportMoreThanAMegabyte() throws IOException {
        String server = Exporter.key(
                own,
                "instanceId",
                customer.server(customer.subnet(), "gpu001").succeeds().resourceId());
        String collector = Exporter.key(ADMIN, "collector", "large");

        export(ANONYMOUS.bearing(server), "", 1_000_000).expect(200);
        export(ANONYMOUS.bearing(server), collector, 1_100_000).refused(413, "BODY_TOO_LARGE", "1048576");
        export(ANONYMOUS, server, 1_100_000).refused(413, "BODY_TOO_LARGE", "1048576");
        export(ANONYMOUS, "collector.large." + "0".repeat(64), 1_100_000).refused(413, "BODY_TOO_LARGE");
        export(ANONYMOUS, collector, 1_100_000).expect(200);
        export(ANONYMOUS.bearing(collector), "", 1_100_000).expect(200);
    }

    private static Reply export(Api sender, String keyInBody, int padding) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(Api.json(
                    "{'resourceMetrics': [{'resource': {'attributes': [{'key': 'weft_key', 'value': {'stringValue': '%s'}}]}}]%s}",
                    keyInBody, " ".repeat(padding)));
        }
        return sender.with("Content-Encoding", "gzip").send("POST", "/v1/metrics", packed.toByteArray());
    }

    @Test
    void aSheetFullOfErrorsListsTheFirstThousand() {
        Reply refused = ADMIN.upload("nodes/imports", "name,frontend_ports,frontend_macs\n" + "a\n".repeat(100_000));

        assertThat(refused.refused(400, "INVALID_VALUE", "Row 2", "more than 1000 errors")
                        .list("/errors"))
                .hasSize(1000);
    }

    @Test
    void aTimeThatTheDatabaseCannotReadIsRefusedByName() {
        for (String time :
                List.of("0000-01-01T00:00:00Z", "%2B10000-01-01T00:00:00Z", "-9223372036854775807", "soon")) {
            ADMIN.get("audit/holders?what=gpu001&at=" + time).refused(400, "INVALID_VALUE", "at: ", "years 1 to 9999");
        }
        ADMIN.get("audit/holders?what=gpu001&at=0001-01-01T00:00:00Z").expect(200);
        ADMIN.get("audit/holders?what=gpu001&at=9999-12-31T23:59:59Z").expect(200);
    }
}
