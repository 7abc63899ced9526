package dev.weft.service.job;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.sync.SyncCommand;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** The steps of the flows that segment and release a job. Each step is idempotent. */
@Service
@Transactional(propagation = Propagation.MANDATORY)
public class JobSteps {
    private final Jobs jobs;

    JobSteps(Jobs jobs) {
        this.jobs = jobs;
    }

    public SyncCommand restrict(UUID id) {
        return Fabric.BACKEND.toHold(id);
    }

    public void markReady(UUID id) {
        jobs.markReady(id);
    }

    public SyncCommand lift(UUID id) {
        if (jobs.get(id).endedAt() == null) {
            jobs.end(id, Job.State.FAILED);
        }
        return Fabric.BACKEND.toDrop(id);
    }

    public void recycleTag(UUID id) {
        jobs.free(id);
    }
}
