package dev.weft.workflow;

import dev.weft.sync.SyncSettings;
import java.util.concurrent.TimeUnit;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.camunda.bpm.engine.impl.jobexecutor.JobExecutor;
import org.springframework.context.SmartLifecycle;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Runs this instance's job executor, and frees the jobs of instances that have died. The engine locks a job for five
 * minutes and never renews the lock, so each instance also keeps a short heartbeat.
 */
@Component
class JobWorker implements SmartLifecycle {

    private final JobExecutor executor;
    private final JdbcClient db;
    private final SyncSettings settings;

    JobWorker(ProcessEngine engine, JdbcClient db, SyncSettings settings) {
        this.executor = ((ProcessEngineConfigurationImpl) engine.getProcessEngineConfiguration()).getJobExecutor();
        this.db = db;
        this.settings = settings;
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void beat() {
        db.sql("""
                INSERT INTO job_worker VALUES (?, now() + ?::interval)
                ON CONFLICT (lock_owner) DO UPDATE SET alive_until = excluded.alive_until""").params(executor.getLockOwner(), settings.lease().toString()).update();
        db.sql("DELETE FROM job_worker WHERE alive_until < now()").update();
        // The new revision makes the old owner's commit fail, should it only have been paused.
        db.sql("""
                UPDATE act_ru_job SET lock_owner_ = NULL, lock_exp_time_ = NULL, rev_ = rev_ + 1
                WHERE lock_owner_ IS NOT NULL AND NOT EXISTS (SELECT FROM job_worker WHERE lock_owner = lock_owner_)""").update();
    }

    @Override
    public void start() {
        beat();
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
