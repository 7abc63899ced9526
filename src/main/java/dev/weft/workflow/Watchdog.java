package dev.weft.workflow;

import dev.weft.core.sync.SyncRequests;
import dev.weft.core.sync.SyncRuns;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.camunda.bpm.engine.externaltask.ExternalTask;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Periodically expires overdue sync requests and recovers stuck flows, so that nothing waits for ever. Every Weft
 * instance runs it.
 */
@Component
class Watchdog {

    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);

    private final SyncRequests requests;
    private final SyncRuns runs;
    private final SyncLauncher syncs;
    private final DeletedFlowRecovery deletedFlows;
    private final OutdatedReleases releases;

    Watchdog(
            SyncRequests requests,
            SyncRuns runs,
            SyncLauncher syncs,
            DeletedFlowRecovery deletedFlows,
            OutdatedReleases releases) {
        this.requests = requests;
        this.runs = runs;
        this.syncs = syncs;
        this.deletedFlows = deletedFlows;
        this.releases = releases;
    }

    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void run() {
        requests.expire();
        runs.busyTargets().forEach(syncs::revive);
        for (UUID operation : deletedFlows.find()) {
            try {
                deletedFlows.recover(operation);
            } catch (RuntimeException failure) {
                LOG.error("Operation {} has lost its process, and could not be recovered yet", operation, failure);
            }
        }
        for (ExternalTask step : releases.find()) {
            try {
                releases.move(step);
            } catch (RuntimeException failure) {
                LOG.error("Operation {} could not be moved to the present model yet", step.getBusinessKey(), failure);
            }
        }
    }
}
