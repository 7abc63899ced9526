package dev.weft.platform.limits;

/** The limit that a row of a tenant's stored history, such as an audit entry or a job, counts against. */
public enum HistoryBudget {
    CHANGES,
    /** Jobs have their own budget, so that a busy scheduler and the tenant's users cannot block each other. */
    JOBS,
    /** No limit applies, as for a row that the tenant did not cause. */
    NONE
}
