package dev.weft.platform.limits;

/** Which of a tenant's allowances a row of its stored history counts against. */
public enum HistoryBudget {
    CHANGES,
    /** Kept apart, so that a busy scheduler and the tenant's users cannot stop each other. */
    JOBS,
    /** For a row that is not the tenant's doing. */
    NONE
}
