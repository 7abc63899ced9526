package dev.weft.workflow;

import dev.weft.core.operation.Operation;
import dev.weft.core.operation.Operations;
import dev.weft.core.sync.SyncCommand;
import dev.weft.platform.http.Correlation;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.stereotype.Component;

/** Makes the delegates that models name. Each reads its operation and calls one method. */
@Component
class DelegateFactory {

    private final Operations operations;
    private final SyncLauncher syncs;

    DelegateFactory(Operations operations, SyncLauncher syncs) {
        this.operations = operations;
        this.syncs = syncs;
    }

    static UUID operationId(DelegateExecution execution) {
        return UUID.fromString(execution.getProcessBusinessKey());
    }

    JavaDelegate onOperation(Consumer<Operation> step) {
        return execution -> run(execution, step);
    }

    JavaDelegate onResource(Consumer<UUID> step) {
        return onOperation(operation -> step.accept(operation.resourceId()));
    }

    /**
     * The start listener of a device step, which is an external task. It advances a stage and queues a sync, in the
     * transaction in which the flow starts to wait; {@link SyncResultDispatcher} ends the wait.
     */
    JavaDelegate onDevice(Function<UUID, SyncCommand> step) {
        return onDeviceFor(operation -> step.apply(operation.resourceId()));
    }

    JavaDelegate onDeviceFor(Function<Operation, SyncCommand> step) {
        return execution ->
                run(execution, operation -> syncs.request(step.apply(operation), operation, execution.getId()));
    }

    /** Asks a device for something, and goes on without waiting for it. */
    JavaDelegate withoutWaiting(Function<UUID, SyncCommand> step) {
        return onOperation(operation -> syncs.requestWithoutWaiting(step.apply(operation.resourceId()), operation));
    }

    /** A device step that takes the place of whatever the flow has asked for in passing. */
    JavaDelegate onDeviceAgain(Function<UUID, SyncCommand> step) {
        return onDeviceFor(operation -> {
            syncs.withdraw(operation);
            return step.apply(operation.resourceId());
        });
    }

    GatewayCondition condition(Predicate<Operation> test) {
        return new GatewayCondition(execution -> test.test(operations.get(operationId(execution))));
    }

    private void run(DelegateExecution execution, Consumer<Operation> step) {
        Operation operation = operations.get(operationId(execution));
        Correlation.run(operation.correlationId(), () -> step.accept(operation));
    }
}
