package dev.weft.assurance.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Sandbox;
import dev.weft.sandbox.Vendor;
import dev.weft.sandbox.nvue.NvueSimulator;
import dev.weft.testing.Api;
import dev.weft.testing.AssuranceClient;
import dev.weft.testing.Sandboxes;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Tests the faults that a sweep finds, on a site of its own that reports and clears them without delay. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SweptFaultsLab {
    private Sandbox sandbox;
    private NvueSimulator switches;
    private AssuranceClient watch;
    private TestTenant customer;

    @BeforeAll
    void start(@TempDir Path directory) throws IOException {
        sandbox = Sandboxes.start(
                directory,
                Duration.ZERO,
                new DemoRacks(8, Vendor.NVUE, false),
                "weft.faults.gather=0s",
                "weft.faults.settle=0s");
        switches = (NvueSimulator) sandbox.devices().frontend();
        Api api = Api.anonymous(sandbox.url());
        watch = AssuranceClient.of(api);
        customer = TestTenant.of(api);
    }

    @AfterAll
    void stop() {
        sandbox.close();
    }

    @Test
    void aSwitchThatCannotBeReadIsUnknownAndAFaultUntilItCanBe() {
        switches.setBroken("leaf2", "", true);
        assertThat(watch.evidence(customer, "UNKNOWN").each("/unknown", "/device"))
                .containsExactly("leaf2");

        assertThat(watch.sweep()).isEmpty();

        JsonNode fault = watch.operator().get("faults").list("/items").get(0);
        StartedOperation flow = watch.flowOf(fault).awaitsApproval();
        assertThat(fault.path("setAside")).isNotEmpty();
        switches.setBroken("leaf2", "", false);
        watch.sweep();
        await().until(flow::state, "SUCCEEDED"::equals);
        assertThat(watch.operator().get("nodes?status=MAINTENANCE").list("/items"))
                .isEmpty();
    }

    @Test
    void anUplinksLostSessionIsAFaultThatMakesNoNodeUnavailable() {
        switches.setBroken("leaf2", "swp51", true);
        watch.sweep();

        List<JsonNode> faults = watch.operator().get("faults").list("/items");
        assertThat(faults)
                .singleElement()
                .matches(fault -> fault.path("kind").asText().equals("BGP")
                        && fault.path("setAside").isEmpty()
                        && !fault.path("nodes").isEmpty());
        StartedOperation flow = watch.flowOf(faults.get(0)).awaitsApproval();
        switches.setBroken("leaf2", "swp51", false);
        watch.sweep();
        await().until(flow::state, "SUCCEEDED"::equals);
    }
}
