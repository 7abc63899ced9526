package dev.weft.cluster;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes names as Slurm's host lists do: "gpu[001-004,007]". Pure. */
final class Hostlist {
    private static final Pattern NUMBERED = Pattern.compile("(.*?)([0-9]{1,18})");

    private record Series(String prefix, int digits) {}

    private Hostlist() {}

    /** Slurm pads a range to the length of its lower bound, so only numbers of one length share a range. */
    static String of(Collection<String> names) {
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
