package dev.weft.service.job;

import static dev.weft.platform.net.InvalidValue.required;

import dev.weft.platform.net.Hostlist;
import dev.weft.platform.net.InvalidValue;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A job as its scheduler sees it.
 *
 * @param nodes a host list, as Slurm writes it
 */
public record JobReport(
        String jobId, String nodes, @Nullable String run) {
    private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._:+-]{0,252}");

    public JobReport {
        checkId(jobId, "jobId");
        if (run != null) {
            checkId(run, "run");
        }
        required(nodes, "nodes");
        if (InvalidValue.inField("nodes", () -> Hostlist.count(nodes)) == 0) {
            throw new InvalidValue("nodes", "name at least one node");
        }
    }

    static void checkId(@Nullable String id, String field) {
        String given = required(id, field);
        if (!ID.matcher(given).matches()) {
            throw new InvalidValue(
                    field,
                    InvalidValue.quote(given)
                            + " is not valid; use up to 253 ASCII letters, digits and . _ : + -, starting with a letter or digit");
        }
    }

    /** Returns the nodes' names, sorted and without duplicates. */
    List<String> names() {
        return Hostlist.expand(nodes).stream().distinct().sorted().toList();
    }

    /**
     * Counts the names, including duplicates. Check it before calling {@link #names}, because a few characters can
     * expand to 65,536 names.
     */
    int size() {
        return Hostlist.count(nodes);
    }
}
