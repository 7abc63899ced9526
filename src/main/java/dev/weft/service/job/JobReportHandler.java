package dev.weft.service.job;

import dev.weft.core.operation.Operation;
import dev.weft.core.operation.OperationService;
import dev.weft.core.operation.Reservation;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.service.cluster.Cluster;
import dev.weft.service.instance.Instance;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Handles the job reports for one cluster, whose lock the caller must hold. A report that is refused writes nothing.
 */
record JobReportHandler(
        Cluster cluster, Jobs jobs, JobAdmission admission, OperationService operations, Starter flows) {
    /** Starts an operation in the name of the caller, or of Weft itself. */
    @FunctionalInterface
    interface Starter {
        void start(Function<UUID, Reservation> reserve);
    }

    /** Starts a run. If the job is already running as another run or on other nodes, that run is ended first. */
    ReportResult start(JobReport report) {
        if (!JobAdmission.couldFit(cluster, report)) {
            throw new Refusal(
                    Problem.INVALID_VALUE,
                    "nodes",
                    "the list names %d nodes, and cluster %s has %d"
                            .formatted(
                                    report.size(),
                                    cluster.name(),
                                    cluster.live().size()));
        }
        List<Job> runs = jobs.runsOf(cluster.id(), report.jobId());
        Optional<Job> current = running(runs);
        if (current.filter(job -> job.isAsReported(report)).isPresent()) {
            nameRun(current.get(), report.run());
            return new ReportResult(jobs.get(current.get().id()), false);
        }
        if (report.run() != null && hasEnded(runs, report.run())) {
            throw new Refusal(
                    Problem.WRONG_STATE, "run", "run " + report.run() + " of job " + report.jobId() + " has ended");
        }
        List<Instance> servers = admission.admit(cluster, report);
        current.ifPresent(this::end);
        Job job = jobs.start(cluster, report, servers);
        if (job.segmented()) {
            follow(job, Operation.Kind.SEGMENT_JOB);
        }
        return new ReportResult(jobs.get(job.id()), true);
    }

    /**
     * Ends a run and returns it, even if an earlier report has ended it. The result is empty if Weft never saw it
     * start.
     */
    Optional<ReportResult> end(String jobId, @Nullable String run) {
        List<Job> runs = jobs.runsOf(cluster.id(), jobId);
        boolean repeat = run != null && hasEnded(runs, run);
        Optional<Job> current = running(runs).filter(job -> job.mayBe(run) && !repeat);
        if (current.isPresent()) {
            nameRun(current.get(), run);
            return Optional.of(new ReportResult(end(current.get()), true));
        }
        if (run != null && !repeat) {
            jobs.bury(cluster, jobId, run);
        }
        return runs.stream()
                .filter(job -> job.endedAt() != null && job.mayBe(run))
                .findFirst()
                .map(job -> new ReportResult(job, false));
    }

    /**
     * Ends a run that the scheduler's list omits or shows differently. If only its nodes have changed, its run ID is
     * cleared, so that the same run may start again.
     */
    void displace(Job job, @Nullable JobReport listed) {
        end(job);
        if (listed != null && job.mayBe(listed.run())) {
            jobs.nameRun(job.id(), null);
        }
    }

    Job end(Job job) {
        if (job.operationId() == null) {
            jobs.end(job.id(), Job.State.ENDED);
            jobs.free(job.id());
        } else {
            // The start is cancelled, so that a caller who still waits for it is not told that the job is segmented.
            operations.cancelPart(job.operationId());
            jobs.end(job.id(), Job.State.DELETING);
            follow(job, Operation.Kind.RELEASE_JOB);
        }
        return jobs.get(job.id());
    }

    private void follow(Job job, Operation.Kind kind) {
        flows.start(operationId -> {
            jobs.follow(job.id(), operationId);
            return job.reservation(kind);
        });
    }

    private void nameRun(Job job, @Nullable String run) {
        if (job.run() == null && run != null) {
            jobs.nameRun(job.id(), run);
        }
    }

    private static Optional<Job> running(List<Job> runs) {
        return runs.stream().filter(job -> job.endedAt() == null).findFirst();
    }

    /** Looks only at the run's latest row, because a resized run has an ended row as well as the current one. */
    private static boolean hasEnded(List<Job> runs, String run) {
        return runs.stream()
                .filter(job -> run.equals(job.run()))
                .findFirst()
                .filter(job -> job.endedAt() != null && job.status() != Job.State.FAILED)
                .isPresent();
    }
}
