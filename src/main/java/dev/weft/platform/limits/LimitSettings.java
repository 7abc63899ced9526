package dev.weft.platform.limits;

import dev.weft.platform.net.InvalidValue;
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
        checkRange("per-second", perSecond, 1, HIGHEST);
        checkRange("burst", burst, 1, Integer.MAX_VALUE);
        checkRange("changes-per-second", changesPerSecond, 1, HIGHEST);
        checkRange("device-reads-per-minute", deviceReadsPerMinute, 5, HIGHEST);
        checkRange("open-waits", openWaits, 1, HIGHEST);
        checkRange("cpu-percent", cpuPercent, 1, 100);
    }

    private static void checkRange(String name, int value, int min, int max) {
        if (value < min || value > max) {
            throw new InvalidValue("weft.rate-limit.%s must be %d to %d".formatted(name, min, max));
        }
    }
}
