package dev.weft.assurance.drift;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.weft.core.isolation.Finding;
import dev.weft.platform.device.DeviceText;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What one repair, or one person, has to put right. */
public record Drift(
        UUID id,
        State status,
        boolean breach,
        List<Finding> findings,
        Handling handling,
        @Nullable UUID operationId,
        @JsonIgnore @Nullable String taskId,
        @Nullable Boolean approved,
        @Nullable String decidedBy,
        Instant foundAt,
        @Nullable Instant closedAt) {
    public enum State {
        OPEN,
        REPAIRED,
        /** An operator said that it was put right. If it was not, the next sweep finds it again. */
        HANDLED,
        /** A sweep no longer found it, or found something else in its place. */
        GONE
    }

    public enum Handling {
        /** Nothing has been started: the site only reports, repairs are frozen, or the sweep was at its cap. */
        REPORTED,
        AUTOMATIC,
        AFTER_APPROVAL,
        /** It has come back too often, and is repaired again only when somebody retries the incident. */
        CONTESTED,
        BY_HAND
    }

    static String keyOf(Finding finding) {
        return finding.remedy() == null ? finding.identity() : finding.system() + " " + finding.remedy();
    }

    /** Whether an operator has said to leave it as it is. */
    boolean wasRejected() {
        return Boolean.FALSE.equals(approved);
    }

    String key() {
        return keyOf(first());
    }

    Finding first() {
        return findings.get(0);
    }

    /** A breach says why, and the drift beside it what is to change. */
    long changes() {
        return Math.max(
                1,
                findings.stream()
                        .filter(finding -> !finding.breachesIsolation())
                        .count());
    }

    boolean isAbout(List<Finding> others) {
        return findings.stream()
                .map(Finding::identity)
                .collect(toSet())
                .equals(others.stream().map(Finding::identity).collect(toSet()));
    }

    String summary() {
        return DeviceText.shorten(findings.stream().map(Finding::detail).collect(joining("; ")));
    }
}
