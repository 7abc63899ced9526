package dev.weft.core.isolation;

import org.jspecify.annotations.Nullable;

/**
 * One forwarding or filtering decision on a packet's path.
 *
 * @param rule the rule that decided, if the caller may read it
 */
public record PathStep(
        Outcome outcome,
        String detail,
        @Nullable String rule,
        @Nullable Source source) {

    public enum Outcome {
        PASSES,
        BLOCKS,
        UNKNOWN
    }

    public static PathStep of(boolean passes, String detail, @Nullable String rule, Source source) {
        return new PathStep(passes ? Outcome.PASSES : Outcome.BLOCKS, detail, rule, source);
    }

    public static PathStep unknown(String detail) {
        return new PathStep(Outcome.UNKNOWN, detail, null, null);
    }
}
