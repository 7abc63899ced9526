package dev.weft.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.testing.Api;
import dev.weft.testing.Customer;
import dev.weft.testing.Started;
import dev.weft.testing.WeftProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A cluster of 256 nodes with 2,048 GUIDs, on simulators that answer at once. */
class ClusterBench {
    private static final int NODES = Integer.getInteger("bench.nodes", 256);

    @Test
    void measure(@TempDir Path directory) throws IOException {
        String port = WeftProcess.freePort();
        try (WeftProcess weft =
                WeftProcess.ofJar(directory, "sandbox", "--port", port, "--nodes", Integer.toString(NODES))) {
            Api sandbox = weft.up(port);
            Customer customer = Customer.of(sandbox);
            Started vpc = customer.clusterVpc();
            for (String round : List.of("cold", "warm")) {
                Started cluster = timed(
                        sandbox,
                        round + ": READY",
                        () -> customer.cluster(vpc, NODES, "").accepted());
                assertThat(customer.portal()
                                .get("tenants/" + customer.name() + "/partition")
                                .each("/members", "/observed"))
                        .hasSize(NODES * 8)
                        .containsOnly("true");
                timed(sandbox, round + ": wiped and free", () -> customer.delete("clusters/" + cluster.resourceId()));
            }
        }
    }

    private static Started timed(Api sandbox, String what, Supplier<Started> request) {
        LongSupplier writes =
                () -> sandbox.get("/sandbox/devices/ufm").json().path("writes").asLong();
        long before = writes.getAsLong();
        long start = System.nanoTime();
        Started operation = request.get();
        await().atMost(Duration.ofMinutes(30))
                .until(() -> !operation
                        .caller()
                        .get("operations/" + operation.id() + "?wait=60s")
                        .text("/state")
                        .equals("RUNNING"));
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.printf(
                "A cluster of %d nodes, %s after %.1f s and %d writes to UFM%n",
                NODES, what, seconds, writes.getAsLong() - before);
        return operation.succeeds();
    }
}
