package dev.weft.assurance.drift;

import static java.util.Objects.requireNonNullElse;

import dev.weft.platform.net.InvalidValue;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings for sweeps and repairs.
 *
 * @param sweepEvery the time between sweeps. Zero turns the schedule off
 * @param repairBreaches how breaches are repaired. The default is automatic, unless {@code repair} is report-only
 * @param mostChanges how many changes one sweep may start without approval
 * @param mostRepairs how often the same drift is repaired within {@code window}. The next repair raises an incident
 */
@ConfigurationProperties(value = "weft.drift", ignoreUnknownFields = false)
public record DriftSettings(
        @DefaultValue("5m") Duration sweepEvery,
        @DefaultValue("after-approval") Mode repair,
        @Nullable Mode repairBreaches,
        @DefaultValue("20") int mostChanges,
        @DefaultValue("3") int mostRepairs,
        @DefaultValue("1h") Duration window) {
    public enum Mode {
        AUTOMATIC,
        AFTER_APPROVAL,
        REPORT_ONLY
    }

    public DriftSettings {
        if (sweepEvery.isNegative() || mostChanges < 0 || mostRepairs < 1) {
            throw new InvalidValue(
                    "weft.drift needs a sweep-every and most-changes of 0 or more, and most-repairs of 1 or more");
        }
    }

    Mode forBreaches() {
        return requireNonNullElse(repairBreaches, repair == Mode.REPORT_ONLY ? repair : Mode.AUTOMATIC);
    }
}
