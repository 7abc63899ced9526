package dev.weft.assurance.reachability;

import dev.weft.core.isolation.PathStep;
import dev.weft.core.isolation.Source;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the steps of one reachability answer. Each method that adds a step returns whether the packet continues. */
final class PathTrace {
    private final List<PathStep> steps = new ArrayList<>();

    boolean step(boolean passes, String detail, @Nullable String rule, Source source) {
        return add(PathStep.of(passes, detail, rule, source));
    }

    boolean unknown(String detail) {
        return add(PathStep.unknown(detail));
    }

    boolean add(PathStep step) {
        steps.add(step);
        return step.outcome() == PathStep.Outcome.PASSES;
    }

    /** @param doubtful whether there may be a path that the steps did not follow, which turns BLOCKED into UNKNOWN */
    Reachability end(boolean doubtful, Instant at) {
        if (doubtful && last() == PathStep.Outcome.BLOCKS) {
            unknown("There may be another way, since the isolation evidence is not ISOLATED");
        }
        return new Reachability(
                switch (last()) {
                    case PASSES -> Reachability.Verdict.REACHABLE;
                    case BLOCKS -> Reachability.Verdict.BLOCKED;
                    case UNKNOWN -> Reachability.Verdict.UNKNOWN;
                },
                List.copyOf(steps),
                at);
    }

    private PathStep.Outcome last() {
        return steps.get(steps.size() - 1).outcome();
    }
}
