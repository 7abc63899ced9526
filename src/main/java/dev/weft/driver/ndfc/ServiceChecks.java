package dev.weft.driver.ndfc;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Checks the switches' {@link SwitchServices}. A running configuration is large and this part of it seldom changes, so
 * a switch that passes is not read again for a while. One that does not pass is read every time.
 */
final class ServiceChecks {
    private static final Duration TRUSTED_FOR = Duration.ofMinutes(5);

    private record CachedServices(SwitchServices services, Instant until) {}

    private final Map<String, CachedServices> bySerial = new ConcurrentHashMap<>();

    Optional<ConfigMismatch> check(
            String serial, SwitchConfigs configs, Function<SwitchServices, Optional<ConfigMismatch>> test) {
        CachedServices known = bySerial.get(serial);
        if (known != null
                && Instant.now().isBefore(known.until())
                && test.apply(known.services()).isEmpty()) {
            return Optional.empty();
        }
        Optional<SwitchServices> services = configs.running(serial).map(SwitchServices::of);
        services.ifPresent(read ->
                bySerial.put(serial, new CachedServices(read, Instant.now().plus(TRUSTED_FOR))));
        return services.map(test).orElse(Optional.of(ConfigMismatch.UNREADABLE));
    }

    void forget() {
        bySerial.clear();
    }
}
