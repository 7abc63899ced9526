package dev.weft.core.operation;

/** The interface through which approvals and operators' tasks complete the engine's user tasks. */
public interface HumanTasks {

    /** Completes a task as the current caller, with the same effect as submitting its form in Tasklist. */
    void complete(String taskId, Decision decision);
}
