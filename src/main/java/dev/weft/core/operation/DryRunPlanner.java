package dev.weft.core.operation;

import dev.weft.core.sync.SyncTarget;
import java.util.List;

/**
 * Runs the steps of a dry run's operations in the order of their BPMN models, assuming that every device accepts its
 * change.
 */
public interface DryRunPlanner {
    /** The changes that one step would make on one target. */
    record PlannedStep(String target, SyncTarget.Preview preview) {}

    /**
     * Plans the operations of the scope, and any further operations that their steps start. It runs in the scope's
     * transaction and reads no device.
     */
    List<PlannedStep> plan(DryRunScope scope);
}
