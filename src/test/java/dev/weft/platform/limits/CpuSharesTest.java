package dev.weft.platform.limits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.platform.limits.Bulkheads.Traffic;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class CpuSharesTest {
    private static final long SECOND = 1_000_000;

    /** At this rate, a tenant's share allows a burst of 4 s of processor time, and a reserve allows 0.2 s. */
    private final CpuShares shares = new CpuShares(Duration.ofMillis(100));

    @Test
    void allKindsOfCallDrawOnOneShare() {
        shares.charge(Traffic.API, "acme", 60 * SECOND);

        shares.charge(Traffic.SCHEDULER, "acme", SECOND);
        shares.charge(Traffic.SCHEDULER, "globex", SECOND);

        assertThat(shares.isSpent(Traffic.SCHEDULER, "acme")).isTrue();
        assertThat(shares.isSpent(Traffic.SCHEDULER, "globex")).isFalse();
    }

    @Test
    void aKindOfCallKeepsItsOwnReserveWhenAnotherHasSpentTheShareUntilItSpendsThatToo() {
        shares.charge(Traffic.TELEMETRY_BY_HTTP, "acme", 60 * SECOND);
        shares.charge(Traffic.API, "acme", SECOND / 10);
        assertThat(shares.isSpent(Traffic.API, "acme")).isFalse();

        shares.charge(Traffic.API, "acme", SECOND);

        assertThat(shares.isSpent(Traffic.API, "acme")).isTrue();
    }
}
