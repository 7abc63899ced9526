package dev.weft.workflow;

import static java.util.stream.Collectors.joining;

import dev.weft.access.Callers;
import dev.weft.assurance.OperatorDesk;
import dev.weft.assurance.OperatorWork;
import dev.weft.operation.Operations;
import dev.weft.perimeter.SheetText;
import java.util.UUID;
import org.camunda.bpm.engine.delegate.DelegateTask;
import org.camunda.bpm.engine.delegate.TaskListener;
import org.springframework.stereotype.Component;

/** Listens to an operator's task, however it is completed. */
@Component("operatorTask")
class OperatorTask implements TaskListener {
    private static final int LINES_ON_A_FORM = 10;
    private static final int CHARACTERS_IN_A_LINE = 350;

    private final OperatorDesk desk;
    private final Operations operations;
    private final Callers callers;

    OperatorTask(OperatorDesk desk, Operations operations, Callers callers) {
        this.operations = operations;
        this.desk = desk;
        this.callers = callers;
    }

    @Override
    public void notify(DelegateTask task) {
        UUID operation = Steps.operationId(task.getExecution());
        if (task.getEventName().equals(EVENTNAME_COMPLETE)) {
            desk.taskCompleted(
                    operation,
                    callers.require(),
                    ApprovalTask.decision(task, CamundaFlows.variablesOf(operations.get(operation))));
            return;
        }
        OperatorWork.Brief brief = desk.taskOpened(operation, task.getId());
        int more = brief.lines().size() - LINES_ON_A_FORM;
        task.setName(brief.title());
        task.setVariableLocal(
                "brief",
                brief.lines().stream()
                                .limit(LINES_ON_A_FORM)
                                .map(line -> "- "
                                        + SheetText.code(
                                                line.length() > CHARACTERS_IN_A_LINE
                                                        ? line.substring(0, CHARACTERS_IN_A_LINE) + "..."
                                                        : line))
                                .collect(joining("\n", "", more > 0 ? "\n\nThe API lists " + more + " more." : ""))
                        + (brief.details() == null ? "" : "\n\n[Download it in full](" + brief.details() + ")"));
    }
}
