package dev.weft.workflow;

import dev.weft.access.Callers;
import dev.weft.api.Problem;
import dev.weft.api.Refusal;
import dev.weft.net.InvalidValue;
import dev.weft.perimeter.ApprovalDesk;
import dev.weft.perimeter.Decision;
import dev.weft.perimeter.SheetText;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.DelegateTask;
import org.camunda.bpm.engine.delegate.TaskListener;
import org.springframework.stereotype.Component;

/**
 * Listens to a firewall admin's task. However the task is completed, in Tasklist, by the engine's REST API or by
 * Weft's, the decision passes through here.
 */
@Component("approvalTask")
class ApprovalTask implements TaskListener {

    static final int OVERDUE = 100;
    static final String APPROVED = "approved";
    static final String COMMENT = "comment";

    private final ApprovalDesk desk;
    private final Callers callers;

    ApprovalTask(ApprovalDesk desk, Callers callers) {
        this.desk = desk;
        this.callers = callers;
    }

    @Override
    public void notify(DelegateTask task) {
        UUID operation = Steps.operationId(task.getExecution());
        switch (task.getEventName()) {
            case EVENTNAME_CREATE -> fillForm(task, new SheetText(desk.taskOpened(operation, task.getId())));
            case EVENTNAME_ASSIGNMENT -> {
                if (task.getAssignee() != null) {
                    desk.taskClaimed(operation, callers.require());
                }
            }
            case EVENTNAME_COMPLETE ->
                desk.taskCompleted(operation, task.getId(), callers.require(), decision(task, Map.of()));
            default -> throw new IllegalStateException("Not a listener for " + task.getEventName());
        }
    }

    private static void fillForm(DelegateTask task, SheetText text) {
        task.setName(text.title());
        task.setVariablesLocal(text.form());
    }

    /**
     * No role may set variables, so the form's two are the only ones let in.
     *
     * @param standing those that the process has of its own
     */
    static Decision decision(DelegateTask task, Map<String, Object> standing) {
        DelegateExecution execution = task.getExecution();
        for (String name : execution.getVariableNames()) {
            if (!name.equals(APPROVED)
                    && !name.equals(COMMENT)
                    && !(standing.containsKey(name)
                            && Objects.equals(standing.get(name), execution.getVariable(name)))) {
                throw new Refusal(
                        Problem.UNKNOWN_FIELD, name, "this task takes only the variables approved and comment");
            }
        }
        String approved = String.valueOf(execution.getVariable(APPROVED));
        if (!approved.matches("true|false")) {
            throw new Refusal(Problem.INVALID_VALUE, APPROVED, "choose whether to confirm or reject");
        }
        String comment = Objects.toString(execution.getVariable(COMMENT), "").strip();
        execution.removeVariables(List.of(APPROVED, COMMENT));
        try {
            return new Decision(Boolean.parseBoolean(approved), comment.isEmpty() ? null : comment);
        } catch (InvalidValue invalid) {
            throw Refusal.invalid("", invalid);
        }
    }
}
