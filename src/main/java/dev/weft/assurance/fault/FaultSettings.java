package dev.weft.assurance.fault;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings for handling faults.
 *
 * @param settle how long something must stay up to count as recovered
 * @param gather how long an event waits for others, so that a burst of events causes only one sweep
 */
@ConfigurationProperties(value = "weft.faults", ignoreUnknownFields = false)
record FaultSettings(
        @DefaultValue("2m") Duration settle,
        @DefaultValue("10s") Duration gather) {}
