package dev.weft.workflow;

import dev.weft.core.operation.Operations;
import java.util.function.Predicate;
import org.camunda.bpm.engine.delegate.DelegateExecution;

/** The condition of a gateway, as in {@code ${rulesConfirmed.holds(execution)}}. */
public final class GatewayCondition {
    private final Operations operations;
    private final Predicate<StepContext> test;

    GatewayCondition(Operations operations, Predicate<StepContext> test) {
        this.operations = operations;
        this.test = test;
    }

    public boolean holds(DelegateExecution execution) {
        return holdsIn(StepContext.of(execution, operations::get));
    }

    boolean holdsIn(StepContext context) {
        return test.test(context);
    }
}
