package dev.weft.domain.ethernet;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The settings to remove from and add to a switch's configuration, in the vendor's own syntax. Stored as JSON.
 *
 * @param interrupts whether it removes a setting that a BGP session may depend on
 */
public record ConfigDiff(List<Setting> removed, List<Setting> added, boolean interrupts) {

    /** @param value the value as JSON, which is "{}" for a member of a set */
    public record Setting(List<String> path, String value) {
        @Override
        public String toString() {
            if (path.contains(SwitchUnderlay.Collector.KEY_LABEL)) {
                return String.join(" ", path) + " (the switch's key)";
            }
            return String.join(" ", path) + (value.equals("{}") ? "" : " " + value.replace("\"", ""));
        }
    }

    public boolean changesNothing() {
        return removed.isEmpty() && added.isEmpty();
    }

    public ConfigDiff reversed() {
        return new ConfigDiff(added, removed, interrupts);
    }

    public Stream<String> lines() {
        return Stream.concat(
                removed.stream().map(it -> "- " + it), added.stream().map(it -> "+ " + it));
    }

    /** Returns the first line of this diff that the other diff does not have. */
    public Optional<String> beyond(ConfigDiff other) {
        Set<String> known = other.lines().collect(toSet());
        return lines().filter(line -> !known.contains(line)).findFirst();
    }
}
