package dev.weft.core.operation;

import dev.weft.core.sync.SyncTarget;
import java.util.List;

/** Takes the steps of a dry run's operations in the order of their models, as if every device did what it is asked. */
public interface DryRunPlanner {
    /** What one step asks of one target. */
    record PlannedStep(String target, SyncTarget.Preview preview) {}

    /** Runs in the scope's transaction, and also follows the operations that the steps start. It reads no device. */
    List<PlannedStep> plan(DryRunScope scope);
}
