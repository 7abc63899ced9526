package dev.weft.platform.limits;

import static dev.weft.platform.net.InvalidValue.checkBetween;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The limits that each Weft instance applies to each tenant.
 *
 * @param burst how many requests may come at once, after a quiet period
 * @param cpuPercent how much of the instance's CPU time the tenant's calls may use
 * @param changesPerSecond how fast the tenant may add to its stored history, in entries of up to 1 kB
 * @param deviceReadsPerMinute how many device reads the tenant's queries may cause
 * @param openWaits how many calls may wait for the tenant's operations at the same time
 */
@ConfigurationProperties(value = "weft.rate-limit", ignoreUnknownFields = false)
public record LimitSettings(
        @DefaultValue("50") int perSecond,
        @DefaultValue("500") int burst,
        @DefaultValue("5") int cpuPercent,
        @DefaultValue("10") int changesPerSecond,
        @DefaultValue("30") int deviceReadsPerMinute,
        @DefaultValue("256") int openWaits) {
    private static final int HIGHEST = 1_000_000;

    public LimitSettings {
        checkBetween(perSecond, "weft.rate-limit.per-second", 1, HIGHEST);
        checkBetween(burst, "weft.rate-limit.burst", 1, Integer.MAX_VALUE);
        checkBetween(changesPerSecond, "weft.rate-limit.changes-per-second", 1, HIGHEST);
        checkBetween(deviceReadsPerMinute, "weft.rate-limit.device-reads-per-minute", 5, HIGHEST);
        checkBetween(openWaits, "weft.rate-limit.open-waits", 1, HIGHEST);
        checkBetween(cpuPercent, "weft.rate-limit.cpu-percent", 1, 100);
    }
}
