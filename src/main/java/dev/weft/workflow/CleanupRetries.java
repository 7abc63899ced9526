package dev.weft.workflow;

import dev.weft.core.operation.CleanupService;
import dev.weft.core.sync.SyncRequests;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.scheduling.config.ScheduledTaskRegistrar;
import org.springframework.stereotype.Component;

/**
 * Tries the blocked clean-ups again, so that each ends by itself once its device is back. An incident stays open during
 * the attempt, so a device that never returns fills neither the audit trail nor anybody's pager.
 * It also repeats the failed orders for which no step waits, such as a release's first power-off.
 */
@Component
record CleanupRetries(CleanupService cleanups, SyncRequests requests, SyncLauncher syncs, CleanupSettings settings)
        implements SchedulingConfigurer {

    @Override
    public void configureTasks(ScheduledTaskRegistrar tasks) {
        tasks.addFixedDelayTask(this::run, settings.retryEvery());
    }

    void run() {
        cleanups.blockedSteps().forEach(syncs::retry);
        requests.blockedInPassing().forEach(syncs::retry);
    }
}
