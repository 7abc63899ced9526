package dev.weft.access;

import dev.weft.net.InvalidValue;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How fast one tenant may call one instance.
 *
 * @param burst how many requests may come at once, after a quiet time
 */
@ConfigurationProperties(value = "weft.rate-limit", ignoreUnknownFields = false)
record LimitSettings(
        @DefaultValue("50") int perSecond,
        @DefaultValue("500") int burst) {

    LimitSettings {
        if (perSecond < 1 || perSecond > 1_000_000 || burst < 1) {
            throw new InvalidValue("weft.rate-limit.per-second must be 1 to 1000000, and burst 1 or more");
        }
    }
}
