package dev.weft.workflow;

import dev.weft.core.operation.Operation;
import java.util.UUID;
import java.util.function.Function;
import org.camunda.bpm.engine.delegate.DelegateExecution;

/**
 * What a step or a condition knows of its flow, whether the engine runs it or a dry run does.
 *
 * @param definitionId the deployed model that the step is in
 */
record StepContext(UUID operationId, String definitionId, Function<UUID, Operation> operations) {
    static StepContext of(DelegateExecution execution, Function<UUID, Operation> operations) {
        return new StepContext(DelegateFactory.operationId(execution), execution.getProcessDefinitionId(), operations);
    }

    Operation operation() {
        return operations.apply(operationId);
    }
}
