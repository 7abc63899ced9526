package dev.weft.platform.net;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The TCP or UDP ports of a rule: "443", "8000-8100" or "80,443".
 *
 * @param ranges sorted, with adjacent and overlapping ranges merged
 */
public record Ports(List<Range> ranges) {
    public static final Range ALL = new Range(1, 65_535);

    private static final int MOST_RANGES = 16;

    public Ports {
        Deque<Range> joined = new ArrayDeque<>();
        for (Range range :
                ranges.stream().sorted(Comparator.comparingLong(Range::first)).toList()) {
            if (range.first() < ALL.first() || range.last() > ALL.last()) {
                throw new InvalidValue(range + " is outside the port range " + ALL);
            }
            Range before =
                    joined.isEmpty() || joined.getLast().last() + 1 < range.first() ? range : joined.removeLast();
            joined.add(new Range(before.first(), Math.max(before.last(), range.last())));
        }
        ranges = List.copyOf(joined);
    }

    /** Returns null for "any", which a rule expresses by having no ports. */
    public static @Nullable Ports of(String text) {
        if (text.strip().matches("(?i)any|0\\s*-\\s*65535")) {
            return null;
        }
        String[] parts = text.split(",", MOST_RANGES + 1);
        if (parts.length > MOST_RANGES) {
            throw new InvalidValue(
                    "a list has at most " + MOST_RANGES + " ports or ranges; put the rest in another rule");
        }
        if (Stream.of(parts).anyMatch(part -> !Range.isOne(part))) {
            throw new InvalidValue(
                    InvalidValue.quote(text)
                            + " is not a number or a range, nor a list of them; write \"443\", \"8000-8100\", \"80,443\" or \"any\"");
        }
        return new Ports(Stream.of(parts).map(Range::of).toList());
    }

    /** Refuses ports on a protocol that has none. */
    public static void check(Rule.Protocol protocol, @Nullable Ports ports, String field) {
        if (ports != null) {
            ports.ranges.forEach(range -> Rule.checkPorts(protocol, range, field));
        }
    }

    public boolean isAll() {
        return ranges.contains(ALL);
    }

    public boolean overlaps(Range other) {
        return ranges.stream().anyMatch(other::overlaps);
    }

    public boolean contains(Ports other) {
        return other.ranges.stream()
                .allMatch(part -> ranges.stream()
                        .anyMatch(range -> range.first() <= part.first() && part.last() <= range.last()));
    }

    @Override
    public String toString() {
        return ranges.stream().map(Range::toString).collect(joining(","));
    }
}
