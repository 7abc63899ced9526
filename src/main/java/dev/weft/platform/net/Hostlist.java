package dev.weft.platform.net;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Reads and writes Slurm host lists, such as "gpu[001-004,007]". */
public final class Hostlist {
    private static final int MOST_NAMES = 65_536;
    private static final int LONGEST_NAME = 255;
    private static final int MOST_BRACKETS = 8;
    private static final Pattern PART = Pattern.compile("\\[([^\\[\\]]*+)]|([,\\s]++)|([^\\[\\],\\s]++)|(.)");
    private static final Pattern ANOTHER_BRACKET = Pattern.compile("[^\\[,\\s]*+\\[");
    private static final Pattern SPAN = Pattern.compile("([0-9]{1,18})(?:-([0-9]{1,18})?)?");
    private static final Pattern NUMBERED = Pattern.compile("(.*?)([0-9]{1,18})");

    private record Series(String prefix, int digits) {}

    /** @param width the number of digits to which its numbers are padded with zeros */
    private record Span(Range range, int width) {
        int longest() {
            return Math.max(width, Long.toString(range.last()).length());
        }

        Stream<String> numbers() {
            return LongStream.rangeClosed(range.first(), range.last())
                    .mapToObj(Long::toString)
                    .map(digits -> "0".repeat(Math.max(0, width - digits.length())) + digits);
        }
    }

    private Hostlist() {}

    /**
     * Validates the list, and returns how many names {@link #expand} would give. The time it takes depends only on the
     * length of the text, not on the number of names.
     */
    public static int count(String list) {
        long names = 0;
        long combinations = 1;
        int length = 0;
        int brackets = 0;
        for (Matcher part = PART.matcher(list + ","); part.find(); ) {
            if (part.group(4) != null) {
                throw new InvalidValue(InvalidValue.quote(list) + " has an unmatched bracket");
            } else if (part.group(2) != null) {
                names += length == 0 ? 0 : combinations;
                combinations = 1;
                length = 0;
                brackets = 0;
                continue;
            } else if (part.group(3) != null) {
                length += part.group(3).length();
            } else {
                List<Span> spans = spans(part.group(1));
                combinations *=
                        spans.stream().mapToLong(span -> span.range().size()).sum();
                length += spans.stream().mapToInt(Span::longest).max().orElseThrow();
                brackets++;
            }
            requireAtMost(names + combinations);
            if (length > LONGEST_NAME || brackets > MOST_BRACKETS) {
                throw new InvalidValue("a name in a host list is at most %d characters, with at most %d brackets"
                        .formatted(LONGEST_NAME, MOST_BRACKETS));
            }
        }
        return (int) names;
    }

    /**
     * Returns every name in the order written, including duplicates. A name with several brackets expands to every
     * combination.
     */
    public static List<String> expand(String list) {
        List<String> names = new ArrayList<>(count(list));
        List<String> stems = List.of("");
        for (Matcher part = PART.matcher(list + ","); part.find(); ) {
            if (part.group(2) != null) {
                stems.stream().filter(name -> !name.isEmpty()).forEach(names::add);
                stems = List.of("");
                continue;
            }
            stems = combine(
                    stems,
                    part.group(1) == null
                            ? List.of(part.group(3))
                            : spans(part.group(1)).stream()
                                    .flatMap(Span::numbers)
                                    .toList(),
                    ANOTHER_BRACKET
                            .matcher(list)
                            .region(part.end(), list.length())
                            .lookingAt());
        }
        return List.copyOf(names);
    }

    /** Follows Slurm's order: a name's last bracket varies fastest, followed by the first, the second and so on. */
    private static List<String> combine(List<String> stems, List<String> endings, boolean beforeLast) {
        return (beforeLast
                        ? endings.stream().flatMap(ending -> stems.stream().map(stem -> stem + ending))
                        : stems.stream().flatMap(stem -> endings.stream().map(stem::concat)))
                .toList();
    }

    private static List<Span> spans(String text) {
        List<Span> spans = new ArrayList<>();
        for (String span : text.split(",", -1)) {
            Matcher ends = SPAN.matcher(span);
            if (!ends.matches()) {
                throw new InvalidValue(
                        InvalidValue.quote("[" + text + "]") + " is not a list of ranges; write [01-04,07]");
            }
            long first = Long.parseLong(ends.group(1));
            Range range = new Range(first, ends.group(2) == null ? first : Long.parseLong(ends.group(2)));
            requireAtMost(range.size());
            spans.add(new Span(range, ends.group(1).length()));
        }
        return spans;
    }

    private static void requireAtMost(long count) {
        if (count > MOST_NAMES) {
            throw new InvalidValue("a host list holds at most " + MOST_NAMES + " names");
        }
    }

    /**
     * Compresses names into a host list. Slurm pads a range to the length of its lower bound, so only numbers of the
     * same length are put in one range.
     */
    public static String of(Collection<String> names) {
        List<String> items = new ArrayList<>();
        Map<Series, List<String>> numbered = new LinkedHashMap<>();
        for (String name : new TreeSet<>(names)) {
            Matcher parts = NUMBERED.matcher(name);
            if (parts.matches()) {
                numbered.computeIfAbsent(
                                new Series(parts.group(1), parts.group(2).length()), series -> new ArrayList<>())
                        .add(parts.group(2));
            } else {
                items.add(name);
            }
        }
        numbered.forEach((series, numbers) ->
                items.add(series.prefix() + (numbers.size() == 1 ? numbers.get(0) : "[" + ranges(numbers) + "]")));
        return String.join(",", items);
    }

    private static String ranges(List<String> numbers) {
        List<String> ranges = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= numbers.size(); next++) {
            if (next == numbers.size()
                    || Long.parseLong(numbers.get(next)) != Long.parseLong(numbers.get(next - 1)) + 1) {
                ranges.add(numbers.get(first) + (next - 1 == first ? "" : "-" + numbers.get(next - 1)));
                first = next;
            }
        }
        return String.join(",", ranges);
    }
}
