package dev.weft.driver.apstra;

import dev.weft.domain.ethernet.AclTable;
import dev.weft.platform.device.Batch;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.SwitchName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Counts the entries that firewall filters take in a leaf's hardware. A filter that does not fit there still shows in the
 * configuration, so the configuration proves nothing on a leaf that is over its limit.
 */
final class FilterMemory {
    private static final Pattern STATEMENT = Pattern.compile("(.*term \\S+) (?:then .*|from (\\S+) ?(.*))");
    private static final Pattern PORT_RANGE = Pattern.compile("[0-9]{1,5}-[0-9]{1,5}");

    private final int limit;
    private final Map<SwitchName, Long> used = new HashMap<>();

    FilterMemory(int limit) {
        this.limit = limit;
    }

    Optional<String> overflow(SwitchName leaf, JunosConfig config) {
        long entries = usedOn(leaf, config);
        return entries > limit ? Optional.of(describe(leaf, entries)) : Optional.empty();
    }

    /**
     * Counts a filter's new terms in place of its current ones, and rejects them if they grow the total past the limit.
     */
    void reserve(SwitchName leaf, JunosConfig config, String filter, List<String> statements) {
        long growth = entries(statements, config) - entries(config.filter(filter), config);
        long entries = usedOn(leaf, config) + growth;
        if (growth > 0 && entries > limit) {
            throw new Batch.RejectedCall(false, describe(leaf, entries));
        }
        used.put(leaf, entries);
    }

    private long usedOn(SwitchName leaf, JunosConfig config) {
        return used.computeIfAbsent(leaf, it -> entries(config.under("firewall"), config));
    }

    private String describe(SwitchName leaf, long entries) {
        return "the filters of " + leaf + " need " + entries + " entries, and its limit is " + limit
                + "; use fewer ACL rules or port ranges, or raise weft.frontend.apstra.filter-entries if the switch has room";
    }

    /** A term takes one entry for each combination of its conditions' values. */
    static long entries(List<String> statements, JunosConfig config) {
        Map<String, Map<String, Long>> terms = new HashMap<>();
        for (String statement : statements) {
            Matcher parts = STATEMENT.matcher(statement);
            if (parts.matches()) {
                Map<String, Long> conditions = terms.computeIfAbsent(parts.group(1), term -> new HashMap<>());
                if (parts.group(2) != null) {
                    conditions.merge(parts.group(2), entries(parts.group(2), parts.group(3), config), Long::sum);
                }
            }
        }
        return terms.values().stream()
                .mapToLong(conditions -> conditions.values().stream().reduce(1L, (one, other) -> one * other))
                .sum();
    }

    private static long entries(String condition, String value, JunosConfig config) {
        if (condition.endsWith("prefix-list")) {
            return Math.max(
                    1, config.under("policy-options prefix-list " + value).size());
        }
        return PORT_RANGE.matcher(value).matches() ? AclTable.maskedBlocks(Range.of(value)) : 1;
    }
}
