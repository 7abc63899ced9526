package dev.weft.platform.limits;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;

/**
 * Each tenant's share of the processor. All its kinds of call draw on the one share, so that sending every kind at once
 * gains little. Each kind also has a small reserve, which is spent first, so that no kind can stop another altogether.
 */
@Component
final class CpuShares {
    private static final int SECONDS_AT_ONCE = 40;
    private static final int RESERVES_IN_A_SHARE = 20;

    private final TokenBuckets shares;
    private final TokenBuckets reserves;

    @Autowired
    CpuShares(LimitSettings settings) {
        this(Duration.ofSeconds(Runtime.getRuntime().availableProcessors())
                .multipliedBy(settings.cpuPercent())
                .dividedBy(100));
    }

    CpuShares(Duration perSecond) {
        long micros = TimeUnit.MICROSECONDS.convert(perSecond);
        shares = bucketsOf(micros);
        reserves = bucketsOf(micros / RESERVES_IN_A_SHARE);
    }

    private static TokenBuckets bucketsOf(long microsPerSecond) {
        return new TokenBuckets(SECONDS_AT_ONCE * microsPerSecond, microsPerSecond, Duration.ofSeconds(1));
    }

    boolean isSpent(Bulkheads.Traffic traffic, String tenant) {
        return reserves.isSpent(reserveOf(traffic, tenant)) && shares.isSpent(tenant);
    }

    /** Takes from the reserve first, and the rest from the share. If only the reserve has time left, it pays for it all. */
    void charge(Bulkheads.Traffic traffic, String tenant, long micros) {
        String reserve = reserveOf(traffic, tenant);
        boolean mayUseReserve = !reserves.isSpent(reserve);
        if (mayUseReserve && shares.isSpent(tenant)) {
            reserves.charge(reserve, micros);
        } else {
            shares.charge(tenant, micros - reserves.takeUpTo(reserve, micros));
        }
    }

    private static String reserveOf(Bulkheads.Traffic traffic, String tenant) {
        return traffic + " " + tenant;
    }
}
