package dev.weft.core.operation;

import java.util.List;

/** Says which other operations a flow waits for. A retry of the flow is a retry of those too, and so is abandoning it. */
public interface OperationDependencies {

    /** Oldest first, and none for another feature's operation. One that has been handed over is given as its clean-up. */
    List<Operation> awaitedBy(Operation operation);
}
