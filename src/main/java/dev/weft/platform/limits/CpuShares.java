package dev.weft.platform.limits;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;

/**
 * Tracks each tenant's share of CPU time. All kinds of call use the same share, so a tenant gains little by sending
 * every kind at once. Each kind also has a small reserve, which is used first, so that one kind cannot starve another.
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

    /**
     * Charges the reserve first, and the share for the rest. If the share is used up but the reserve is not, the
     * reserve is charged in full.
     */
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
