package dev.weft.core.operation;

import java.util.List;

/** Tells which other operations a flow waits for. Retrying or abandoning the flow also retries or abandons those. */
public interface OperationDependencies {

    /**
     * Returns the awaited operations, oldest first, or an empty list if the operation belongs to another feature. An
     * operation that has been handed over is represented by its clean-up.
     */
    List<Operation> awaitedBy(Operation operation);
}
