package dev.weft.platform.limits;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BulkheadsTest {
    @Test
    void callsThatHaveUsedUpTheirProcessorTimeStopOnlyTheirOwnKindOfTheirOwnTenant() {
        Bulkheads bulkheads = new Bulkheads(new CpuShares(Duration.ofMillis(1)));

        assertThatThrownBy(() -> IntStream.range(0, 10).forEach(call -> computeFor100Millis(bulkheads)))
                .hasMessageContaining("processor time");

        assertThatCode(() -> {
                    bulkheads.enter(Bulkheads.Traffic.API, "globex").close();
                    bulkheads.enter(Bulkheads.Traffic.CHECK_INS, "acme").close();
                })
                .doesNotThrowAnyException();
    }

    private static void computeFor100Millis(Bulkheads bulkheads) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        Bulkheads.Permit permit = bulkheads.enter(Bulkheads.Traffic.API, "acme");
        long end = threads.getCurrentThreadCpuTime() + Duration.ofMillis(100).toNanos();
        while (threads.getCurrentThreadCpuTime() < end) {
            Thread.onSpinWait();
        }
        permit.close();
    }
}
