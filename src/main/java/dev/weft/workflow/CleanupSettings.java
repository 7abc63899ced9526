package dev.weft.workflow;

import dev.weft.platform.net.InvalidValue;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param retryEvery how often the devices at which clean-ups are blocked are tried again */
@ConfigurationProperties(value = "weft.cleanups", ignoreUnknownFields = false)
record CleanupSettings(@DefaultValue("15m") Duration retryEvery) {

    CleanupSettings {
        if (retryEvery.toSeconds() < 1) {
            throw new InvalidValue("weft.cleanups.retry-every must be at least 1s");
        }
    }
}
