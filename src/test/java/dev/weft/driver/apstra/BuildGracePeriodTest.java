package dev.weft.driver.apstra;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.OpenFence;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BuildGracePeriodTest {
    @Test
    void aLastingFaultIsReportedForItsZoneEvenUnderAShortWriteTimeout() {
        OpenFence fence = new OpenFence(Duration.ofMillis(200));
        Map<String, String> fault = Map.of("wv-1", "the filter does not fit");

        assertThat(new BuildGracePeriod(Duration.ofSeconds(5)).untilClear("Apstra's rendering", fence, () -> fault))
                .isEqualTo(fault);
        assertThat(fence.timeouts()).isZero();
    }
}
