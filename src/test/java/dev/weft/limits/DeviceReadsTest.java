package dev.weft.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.testing.Api;
import dev.weft.testing.Reply;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.Scheduler;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checks the limits on how often a tenant's queries can make Weft read the controllers. */
class DeviceReadsTest extends SandboxTest {
    private final Api own = customer.admin();
    private final AtomicInteger reads = new AtomicInteger();

    @Test
    void repeatedQueriesShareOneDeviceReadAndReportItsTime() {
        StartedOperation vpc = customer.readyVpc(TestTenant.WEB);
        customer.server(vpc.subnetId(0), "gpu001").succeeds();
        String observedAt = own.get("isolation").expect(200).text("/observedAt");
        countReads();

        for (int i = 0; i < 10; i++) {
            assertThat(own.get("isolation").expect(200).text("/observedAt")).isEqualTo(observedAt);
            assertThat(own.get("reachability?from=gpu001&to=10.0.1.9&protocol=ICMP")
                            .expect(200)
                            .text("/observedAt"))
                    .isEqualTo(observedAt);
        }
        own.get("isolation/evidence.csv").expect(200);

        assertThat(reads).hasValue(0);
        assertThat(OPERATOR.get("isolation").text("/observedAt")).isNotEqualTo(observedAt);
        assertThat(reads).hasPositiveValue();
    }

    @Test
    void aJobThatIsOnlyTrackedCausesNoNewDeviceRead() {
        Scheduler slurm = Scheduler.ofNewCluster(customer, 1, "");
        String observedAt = own.get("isolation").expect(200).text("/observedAt");

        slurm.start("tracked", slurm.on(0)).expect(200);

        assertThat(own.get("isolation").expect(200).text("/observedAt")).isEqualTo(observedAt);
    }

    @Test
    void anEarlierReadingNeverHidesTheTenantsOwnChange() {
        StartedOperation vpc = customer.readyVpc(TestTenant.WEB, TestTenant.DB);
        String question = "reachability?from=10.0.1.9&fromVpc=%s&to=10.0.2.9&protocol=ICMP".formatted(vpc.resourceId());
        assertThat(own.get(question).text("/verdict")).isEqualTo("REACHABLE");

        own.put(vpc.subnetPath(1) + "/acl", "[{'action': 'DENY', 'protocol': 'ANY', 'source': '0.0.0.0/0'}]")
                .accepted()
                .succeeds();

        assertThat(own.get(question).text("/verdict")).isEqualTo("BLOCKED");
    }

    @Test
    void aQueryAboutWhatDoesNotExistReadsNoDevice() {
        customer.readyVpc(TestTenant.WEB);
        countReads();

        own.get("reachability?from=gpu999&to=10.0.1.9&protocol=ICMP").refused(404, "NOT_FOUND");
        own.get("reachability?from=gpu999&to=gpu001&protocol=INFINIBAND").refused(404, "NOT_FOUND");

        assertThat(reads).hasValue(0);
    }

    @Test
    void dryRunsAndQueriesAfterAChangeStopAtTheTenantsLimit() {
        StartedOperation vpc = customer.readyVpc(TestTenant.WEB);
        customer.server(vpc.subnetId(0), "gpu001").succeeds();
        String dryRun = vpc.vpcPath() + "/subnets?dryRun=true";
        String partition = "tenants/" + customer.name() + "/partition";
        own.get("isolation").expect(200);

        for (String question : List.of(partition, dryRun)) {
            Reply refused = Stream.generate(
                            () -> question.equals(dryRun) ? own.post(dryRun, TestTenant.DB) : own.get(partition))
                    .limit(100)
                    .filter(reply -> reply.status() != 200)
                    .findFirst()
                    .orElseThrow();
            refused.refused(429, "TOO_MANY_REQUESTS", "30 readings of the network a minute");
        }
        countReads();
        own.patch(vpc.vpcPath(), "{'name': 'renamed'}").expect(200);

        own.get("isolation").refused(429, "TOO_MANY_REQUESTS");
        assertThat(reads).hasValue(0);
        portal.post(dryRun, TestTenant.DB).expect(200);
        TestTenant.of(ANONYMOUS).admin().get("isolation").expect(200);
    }

    private void countReads() {
        await().until(() -> count("sync_target WHERE running") == 0);
        NDFC.watch(call -> reads.incrementAndGet());
        UFM.watch(call -> reads.incrementAndGet());
    }
}
