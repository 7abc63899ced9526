package dev.weft.platform.database;

import org.springframework.jdbc.core.simple.JdbcClient;

/** Locks on what has no row to lock. They hold across all instances of Weft. */
public final class AdvisoryLocks {

    private AdvisoryLocks() {}

    /** Makes whoever else asks for a turn of this name wait for the current transaction's end. */
    public static void take(JdbcClient db, String name) {
        db.sql("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))")
                .param(name)
                .query()
                .singleRow();
    }
}
