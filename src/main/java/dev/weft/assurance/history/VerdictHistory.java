package dev.weft.assurance.history;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.weft.assurance.evidence.Evidence;
import dev.weft.platform.http.Csv;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verdict during a stretch of time, as intervals that follow each other without a break. */
public record VerdictHistory(@Nullable String tenant, Instant from, Instant to, List<Interval> items) {
    /**
     * @param lastReadAt the last reading that gave this verdict. The site changed between then and the next interval. It
     *     is null for a time that no reading covered
     */
    public record Interval(
            Instant from,
            Instant to,
            Evidence.Verdict verdict,
            @Nullable Instant lastReadAt,
            List<Cause> causes) {}

    /**
     * Joins neighbouring periods that look the same to the caller, so that a tenant cannot tell when something happened to
     * another.
     */
    static VerdictHistory of(
            List<VerdictPeriods.Period> periods,
            @Nullable String tenant,
            boolean seesDevices,
            Instant from,
            Instant to) {
        Deque<Interval> intervals = new ArrayDeque<>();
        Instant reached = from;
        for (VerdictPeriods.Period period : periods) {
            if (period.beganAt().isAfter(reached)) {
                intervals.add(uncovered(reached, period.beganAt()));
                reached = period.beganAt();
            }
            List<Cause> causes = period.causes().stream()
                    .filter(cause -> tenant == null || cause.concerns(tenant))
                    .map(cause -> seesDevices ? cause : cause.forTenant())
                    .distinct()
                    .toList();
            Interval last = intervals.peekLast();
            Instant began =
                    last != null && last.lastReadAt() != null && last.causes().equals(causes)
                            ? intervals.removeLast().from()
                            : reached;
            reached = period.endsAt().isBefore(to) ? period.endsAt() : to;
            intervals.add(new Interval(began, reached, Cause.verdictOf(causes), period.lastReadAt(), causes));
        }
        if (reached.isBefore(to)) {
            intervals.add(uncovered(reached, to));
        }
        return new VerdictHistory(tenant, from, to, List.copyOf(intervals));
    }

    private static Interval uncovered(Instant from, Instant to) {
        return new Interval(from, to, Evidence.Verdict.UNKNOWN, null, List.of());
    }

    public String toCsv() {
        return Csv.write(
                List.of("from", "to", "verdict", "tenant", "last_read_at", "causes"),
                items.stream()
                        .map(interval -> Stream.of(
                                        interval.from(),
                                        interval.to(),
                                        interval.verdict(),
                                        tenant,
                                        interval.lastReadAt(),
                                        inWords(interval))
                                .map(cell -> Csv.withoutFormulas(Objects.toString(cell, "")))
                                .toList()));
    }

    private static String inWords(Interval interval) {
        return interval.lastReadAt() == null
                ? "No reading covered this time"
                : interval.causes().stream()
                        .map(cause -> Objects.toString(cause.kind(), "Not checked") + " on "
                                + requireNonNullElse(cause.device(), cause.system()))
                        .distinct()
                        .collect(joining("; "));
    }
}
