package dev.weft.workflow;

import java.util.function.Predicate;
import org.camunda.bpm.engine.delegate.DelegateExecution;

/** The condition of a gateway, as in {@code ${rulesConfirmed.holds(execution)}}. */
public final class GatewayCondition {

    private final Predicate<DelegateExecution> test;

    GatewayCondition(Predicate<DelegateExecution> test) {
        this.test = test;
    }

    public boolean holds(DelegateExecution execution) {
        return test.test(execution);
    }
}
