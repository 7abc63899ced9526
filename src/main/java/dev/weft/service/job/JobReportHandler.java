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

/** Takes the reports about one cluster, whose lock the caller holds. A refusal comes before any write. */
record JobReportHandler(
        Cluster cluster, Jobs jobs, JobAdmission admission, OperationService operations, Starter flows) {
    /** Starts an operation in somebody's name. */
    @FunctionalInterface
    interface Starter {
        void start(Function<UUID, Reservation> reserve);
    }

    /** Another run of the same job, or the same run on other nodes, ends the one that was known. */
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

    /** The run that has ended, by this report or an earlier one; none if its start was never heard of. */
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

    /** Ends a run that the scheduler lists otherwise, or not at all. One that has only moved may start again. */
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
            // So that nobody who waits for the start is told that the job is segmented.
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

    /** A run that was resized has an ended row beside the one that goes on. */
    private static boolean hasEnded(List<Job> runs, String run) {
        return runs.stream()
                .filter(job -> run.equals(job.run()))
                .findFirst()
                .filter(job -> job.endedAt() != null && job.status() != Job.State.FAILED)
                .isPresent();
    }
}
