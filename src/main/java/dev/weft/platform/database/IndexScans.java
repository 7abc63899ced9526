package dev.weft.platform.database;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Makes PostgreSQL use indexes in transactions that work on tables that fill in bursts: the engine's runtime tables,
 * the sync queue, jobs, and the rows that a request reserves.
 *
 * <p>While such a table is nearly empty, the planner chooses to read all of it, and each connection caches that plan. A
 * burst then adds thousands of rows before the statistics are updated, and until then every look-up and every
 * foreign-key check reads them all. Changing the setting does not replace a cached plan, so a statement is protected
 * only if it always runs with the setting.
 */
@Component
public class IndexScans {

    /** Marks a transaction that already has the setting. */
    private static final TransactionSynchronization APPLIED = new TransactionSynchronization() {};

    private final JdbcClient db;

    IndexScans(JdbcClient db) {
        this.db = db;
    }

    /** Applies until the current transaction ends. Further calls in the same transaction send nothing. */
    public void preferInThisTransaction() {
        if (!TransactionSynchronizationManager.getSynchronizations().contains(APPLIED)) {
            db.sql("SET LOCAL enable_seqscan = off").update();
            TransactionSynchronizationManager.registerSynchronization(APPLIED);
        }
    }
}
