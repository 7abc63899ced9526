package dev.weft.workflow;

import static java.util.Objects.requireNonNullElse;

import dev.weft.core.operation.Decision;
import dev.weft.core.operation.HumanTasks;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import java.util.Map;
import org.camunda.bpm.engine.TaskService;
import org.camunda.bpm.engine.rest.exception.RestException;
import org.springframework.stereotype.Component;

/** Completes Tasklist's tasks for Weft's own API. */
@Component
class CamundaTasks implements HumanTasks {

    private final TaskService tasks;

    CamundaTasks(TaskService tasks) {
        this.tasks = tasks;
    }

    @Override
    public void complete(String taskId, Decision decision) {
        if (tasks.createTaskQuery().taskId(taskId).count() == 0) {
            throw new Refusal(
                    Problem.WRONG_STATE, "The task's process has been deleted; list the open approvals again");
        }
        try {
            tasks.complete(
                    taskId,
                    Map.of(
                            ApprovalTask.APPROVED,
                            decision.approved(),
                            ApprovalTask.COMMENT,
                            requireNonNullElse(decision.comment(), "")));
        } catch (RestException forTheEngine) {
            throw forTheEngine.getCause() instanceof Refusal refusal ? refusal : forTheEngine;
        }
    }
}
