package dev.weft.service.job;

import dev.weft.core.operation.Operation;
import dev.weft.core.operation.Reservation;
import dev.weft.platform.net.Hostlist;
import dev.weft.service.instance.Instance;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a scheduler's job.
 *
 * @param jobId the scheduler's, which a requeued job keeps
 * @param run tells the runs of one job ID apart, if the scheduler can
 * @param tag of a segmented job's group, until that has been read back gone
 * @param operationId its latest operation; a job that is only tracked has none
 */
public record Job(
        UUID id,
        UUID clusterId,
        String tenant,
        String project,
        String jobId,
        @Nullable String run,
        List<String> nodes,
        State status,
        boolean segmented,
        @Nullable Integer tag,
        @Nullable UUID operationId,
        Instant startedAt,
        @Nullable Instant endedAt) {
    public enum State {
        PROVISIONING,
        READY,
        DELETING,
        /** Its segmentation was refused or cancelled. The same run may be reported again. */
        FAILED,
        ENDED
    }

    /** Where either side does not know the run, the job's ID decides. */
    boolean mayBe(@Nullable String otherRun) {
        return run == null || otherRun == null || run.equals(otherRun);
    }

    boolean isAsReported(JobReport report) {
        return mayBe(report.run()) && nodes.equals(report.names());
    }

    /** A node that has left the cluster since is no longer the job's. */
    public boolean runsOn(Instance server) {
        return clusterId.equals(server.clusterId())
                && server.createdAt().isBefore(startedAt)
                && nodes.contains(server.node());
    }

    /** @param servers by the name of the node */
    public List<Instance> serversAmong(Map<String, Instance> servers) {
        return nodes.stream()
                .flatMap(node -> Stream.ofNullable(servers.get(node)))
                .filter(this::runsOn)
                .toList();
    }

    String summary() {
        return tenant + "/" + project + ": job " + jobId + " on " + Hostlist.of(nodes);
    }

    Reservation reservation(Operation.Kind kind) {
        return new Reservation(kind, id, tenant, project, summary());
    }
}
