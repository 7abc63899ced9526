package dev.weft.workflow;

import dev.weft.core.sync.SyncSettings;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.camunda.bpm.engine.impl.context.Context;
import org.camunda.bpm.engine.impl.jobexecutor.JobExecutor;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Runs this instance's job executor. A job's lock lasts no longer than a writer's lease, so that a dead instance keeps
 * neither for long. The engine never renews one, so this does, for the jobs that wait for a device.
 */
@Component
class JobWorker implements SmartLifecycle {
    private final JobExecutor executor;
    private final JdbcClient db;
    private final Duration lease;
    private final Set<String> longJobs = ConcurrentHashMap.newKeySet();

    JobWorker(ProcessEngine engine, JdbcClient db, SyncSettings settings) {
        this.db = db;
        this.lease = settings.lease();
        executor = ((ProcessEngineConfigurationImpl) engine.getProcessEngineConfiguration()).getJobExecutor();
        executor.setLockTimeInMillis(Math.toIntExact(lease.toMillis()));
    }

    /** Keeps the lock of the job on this thread until its transaction ends, well or not. */
    void keepLock() {
        String job = Context.getCommandContext().getCurrentJob().getId();
        longJobs.add(job);
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCompletion(int status) {
                longJobs.remove(job);
            }
        });
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void renewLocks() {
        if (!longJobs.isEmpty()) {
            db.sql("UPDATE act_ru_job SET lock_exp_time_ = ? WHERE id_ = ANY(?) AND lock_owner_ = ?")
                    .params(
                            Timestamp.from(Instant.now().plus(lease)),
                            longJobs.toArray(String[]::new),
                            executor.getLockOwner())
                    .update();
        }
    }

    @Override
    public void start() {
        executor.start();
    }

    @Override
    public void stop() {
        executor.shutdown();
    }

    @Override
    public boolean isRunning() {
        return executor.isActive();
    }
}
