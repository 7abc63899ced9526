package dev.weft.core.operation;

/** The task list, as approvals see it. */
public interface HumanTasks {

    /** Completes a task as the present caller, just as its form would. */
    void complete(String taskId, Decision decision);
}
