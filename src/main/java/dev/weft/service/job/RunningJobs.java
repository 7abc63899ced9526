package dev.weft.service.job;

import static dev.weft.platform.net.InvalidValue.required;
import static java.util.Objects.requireNonNullElse;

import dev.weft.platform.net.InvalidValue;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All of a cluster's running jobs.
 *
 * @param asOf when the scheduler made the list. A job that has started or ended since then is left as it is
 */
public record RunningJobs(List<JobReport> jobs, @Nullable Instant asOf) {
    private static final int MOST_NAMES = 262_144;

    public RunningJobs {
        Set<String> seen = new HashSet<>();
        for (JobReport job : required(jobs, "jobs")) {
            if (!seen.add(job.jobId())) {
                throw new InvalidValue("jobs", "job " + job.jobId() + " is listed twice");
            }
        }
        if (jobs.stream().mapToLong(JobReport::size).sum() > MOST_NAMES) {
            throw new InvalidValue("jobs", "the host lists of all jobs together hold at most " + MOST_NAMES + " names");
        }
    }

    boolean predates(Job job) {
        return asOf != null
                && requireNonNullElse(job.endedAt(), job.startedAt()).isAfter(asOf);
    }
}
