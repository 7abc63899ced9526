package dev.weft.assurance.reachability;

import dev.weft.core.isolation.PathStep;
import java.time.Instant;
import java.util.List;

/**
 * The answer to a {@link Probe}.
 *
 * @param steps the steps in order, up to the one that decides. They name no device
 */
public record Reachability(Verdict verdict, List<PathStep> steps, Instant observedAt) {
    public enum Verdict {
        REACHABLE,
        BLOCKED,
        UNKNOWN
    }
}
