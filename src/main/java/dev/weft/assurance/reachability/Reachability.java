package dev.weft.assurance.reachability;

import dev.weft.core.isolation.Source;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param steps in order, up to the one that decides. They name no device */
public record Reachability(Verdict verdict, List<Step> steps, Instant observedAt) {
    public enum Verdict {
        REACHABLE,
        BLOCKED,
        UNKNOWN
    }

    public enum Outcome {
        PASSES,
        BLOCKS,
        UNKNOWN
    }

    /** @param rule the one that decided, if the caller may read it */
    public record Step(
            Outcome outcome,
            String detail,
            @Nullable String rule,
            @Nullable Source source) {}
}
