package dev.weft.service.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.sandbox.Sandbox;
import dev.weft.sandbox.nvue.NvueSimulator;
import dev.weft.sandbox.sim.Fault;
import dev.weft.testing.Api;
import dev.weft.testing.AssuranceClient;
import dev.weft.testing.ConcurrentCalls;
import dev.weft.testing.OnSite;
import dev.weft.testing.Reply;
import dev.weft.testing.Scheduler;
import dev.weft.testing.SharedSite;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Tests each path of the flows that segment and release a job, on simulated NVUE rails of both dialects. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@OnSite(SharedSite.NDFC_WITH_ETHERNET_BACKEND)
class SegmentationLab {
    private Sandbox sandbox;
    private NvueSimulator rails;
    private AssuranceClient watch;
    private Scheduler slurm;
    private JsonNode idle;

    @BeforeAll
    void start(Sandbox site) {
        sandbox = site;
        rails = sandbox.devices().ethernet().backend();
        watch = AssuranceClient.of(Api.anonymous(sandbox.url()));
        slurm = Scheduler.ofNewCluster(TestTenant.of(Api.anonymous(sandbox.url())), 5, ", 'jobIsolation': true");
        idle = rails.report().state();
    }

    @AfterEach
    void endingEveryJobLeavesNothingBehind() {
        slurm.api().put(slurm.path(), "{'jobs': []}").expect(200);
        await().until(() -> slurm.api()
                .get(slurm.path() + "?status=DELETING")
                .list("/items")
                .isEmpty());
        assertThat(rails.report().state()).isEqualTo(idle);
    }

    private Reply roce(int from, int to) {
        return slurm.tenant()
                .admin()
                .get("reachability?protocol=ROCE&from=" + slurm.on(from) + "&to=" + slurm.on(to))
                .expect(200);
    }

    private String tagOf(String job) {
        return watch.operator().get(slurm.path() + "/" + job).expect(200).text("/tag");
    }

    private List<String> groupsOn(String leaf) {
        return rails.report()
                .state()
                .at("/switches/" + leaf + "/acl")
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> name.startsWith("weft-job-"))
                .toList();
    }

    @Test
    void theEvidenceAndTheReachabilityAnswersKnowTheJobs() {
        assertThat(slurm.api()
                        .put(slurm.path() + "/100?dryRun=true", "{'nodes': '%s'}", slurm.on(0, 1))
                        .each("/changes", "/summary"))
                .containsExactly("Update the servers' network ports");
        assertThat(rails.report().state()).isEqualTo(idle);
        StartedOperation first = slurm.start("100", slurm.on(0, 1)).accepted().succeeds();
        slurm.start("101", slurm.on(2, 3)).accepted().succeeds();

        assertThat(slurm.start("100", slurm.on(0, 1)).accepted().id()).isEqualTo(first.id());
        assertThat(slurm.job("100").json().has("tag")).isFalse();
        assertThat(groupsOn("rail8"))
                .hasSize(4)
                .contains("weft-job-" + tagOf("100") + "-in", "weft-job-" + tagOf("101") + "-out");
        assertThat(List.of(roce(0, 1), roce(1, 2), roce(4, 0)))
                .map(reply -> reply.text("/verdict"))
                .containsExactly("REACHABLE", "BLOCKED", "BLOCKED");
        assertThat(roce(1, 2).text("/steps/1/detail")).contains("is in job 100", "is in job 101");
        assertThat(watch.evidence(slurm.tenant(), "ISOLATED").body())
                .contains("Job 100 exchanges RoCE traffic only among " + slurm.on(0, 1));
        assertThat(watch.sweep()).isEmpty();

        JsonNode segmented = rails.report().state();
        rails.tamper("drop-acl");
        assertThat(watch.violation(slurm.tenant(), "OPEN_JOB").path("detail").asText())
                .contains("lacks the ACLs of job 10");
        watch.repairs(slurm.tenant());
        assertThat(rails.report().state()).isEqualTo(segmented);
    }

    @Test
    void jobsThatShareANodeAreRefusedAndSoIsTakingANodeFromOne() {
        slurm.start("110", slurm.on(3, 4)).accepted().succeeds();

        slurm.start("111", slurm.on(2, 3)).refused(409, "NODE_SHARED", "job 110 is running on " + slurm.on(3));
        slurm.tenant()
                .portal()
                .patch("clusters/" + slurm.clusterId(), "{'removeNodes': ['%s']}", slurm.on(4))
                .refused(409, "IN_USE", "job 110");
        assertThat(ConcurrentCalls.run(
                        4, i -> slurm.start("12" + i, slurm.on(0)).status()))
                .containsExactlyInAnyOrder(202, 409, 409, 409);
    }

    @Test
    void aJobWhoseAclsWouldOutgrowItsPortsShareOfASwitchIsRefusedAndLeavesTheRunBeforeIt() {
        JdbcClient sql = sandbox.context().getBean(JdbcClient.class);
        // With 1,108 ports in the inventory, each port's share of the switch's ACL table is ten entries, which is
        // enough for one block.
        sql.sql("INSERT INTO node_part SELECT 'rail port rail1:more' || n, ? FROM generate_series(1, 1100) n")
                .param(slurm.nodes().get(0))
                .update();
        try {
            slurm.start("160", slurm.on(0), "a").accepted().succeeds();
            JsonNode segmented = rails.report().state();

            slurm.start("160", slurm.on(0, 2, 4), "b").refused(409, "LIMIT_EXCEEDED", "nodes: ", "have room for 1;");

            assertThat(slurm.running()).containsExactly("160 " + slurm.on(0));
            assertThat(rails.report().state()).isEqualTo(segmented);
            assertThat(groupsOn("rail1"))
                    .map(name -> segmented
                            .at("/switches/rail1/acl/" + name + "/rule")
                            .size())
                    .containsExactly(4, 4);
        } finally {
            sql.sql("DELETE FROM node_part WHERE part LIKE 'rail port rail1:more%'")
                    .update();
        }
    }

    @Test
    void aTagIsHeldUntilEveryPortIsReadWithoutItWhileTheNextJobTakesTheNodes() {
        slurm.start("130", slurm.on(0, 1)).accepted().succeeds();
        String tag = tagOf("130");
        rails.setBroken("rail3", "", true);

        StartedOperation release = slurm.end("130").accepted();
        StartedOperation next = slurm.start("131", slurm.on(1, 2)).accepted();
        await().until(() -> groupsOn("rail1")
                .equals(List.of("weft-job-" + tagOf("131") + "-in", "weft-job-" + tagOf("131") + "-out")));
        assertThat(List.of(release.state(), next.state())).containsOnly("RUNNING");
        assertThat(tagOf("130")).isEqualTo(tag);
        assertThat(slurm.end("130").accepted().id()).isEqualTo(release.id());

        rails.setBroken("rail3", "", false);
        release.succeeds();
        next.succeeds();
        assertThat(tagOf("130")).isEmpty();
        assertThat(groupsOn("rail3")).isEqualTo(groupsOn("rail1"));
    }

    @Test
    void aRefusalIsUndoneOnEverySwitchAndTheRunMayBeReportedAgain() {
        rails.setFault(Fault.REJECT, null);
        StartedOperation refused =
                slurm.start("140", slurm.on(0), "a").accepted().reaches("FAILED");
        rails.setFault(Fault.LOSE_REPLY, 1);

        assertThat(refused.steps())
                .containsExactly("Separate the job's traffic", "Lift the restriction", "Release the job's tag");
        assertThat(refused.error()).doesNotContain("rail");
        assertThat(slurm.job("140").text("/status")).isEqualTo("FAILED");
        slurm.start("140", slurm.on(0), "a").accepted().succeeds();
    }

    @Test
    void anEndThatOvertakesTheSegmentationCancelsIt() {
        rails.setBroken("rail3", "", true);
        StartedOperation start = slurm.start("150", slurm.on(0, 1)).accepted();
        await().until(() -> !groupsOn("rail1").isEmpty());

        StartedOperation end = slurm.end("150").accepted();
        rails.setBroken("rail3", "", false);

        start.reaches("CANCELLED");
        end.succeeds();
        assertThat(slurm.job("150").text("/status")).isEqualTo("ENDED");
    }

    @Test
    void aClustersJobsAreSegmentedOnceItOptsInAndEndWhenItIsDeleted() {
        Scheduler other = Scheduler.ofNewCluster(TestTenant.of(watch.operator()), 2, "");
        String path = "clusters/" + other.clusterId();
        other.start("1", other.on(0)).expect(200);
        assertThat(groupsOn("rail1")).isEmpty();

        assertThat(other.tenant().portal().patch(path, "{'jobIsolation': true}").text("/jobIsolation"))
                .isEqualTo("true");
        other.start("2", other.on(0)).refused(409, "NODE_SHARED");
        other.start("2", other.on(1)).accepted().succeeds();
        assertThat(watch.operator()
                        .get("reachability?protocol=ROCE&from=" + other.on(0) + "&to=" + slurm.on(0))
                        .text("/verdict"))
                .isEqualTo("BLOCKED");

        other.tenant().delete(path + "?force=true").succeeds();
        await().untilAsserted(() -> assertThat(watch.operator()
                        .get("operations?kind=RELEASE_JOB&tenant="
                                + other.tenant().name())
                        .each("/items", "/state"))
                .containsExactly("SUCCEEDED"));
    }
}
