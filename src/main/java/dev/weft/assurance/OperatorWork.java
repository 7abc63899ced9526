package dev.weft.assurance;

import dev.weft.access.Caller;
import dev.weft.operation.Operation;
import dev.weft.perimeter.Decision;
import java.util.List;

/** A feature whose flow gives operators tasks. */
public interface OperatorWork {
    /** @param lines what the form lists */
    record Brief(String title, List<String> lines) {}

    Operation.Kind kind();

    Brief taskOpened(Operation operation, String taskId);

    /** Throws a {@link Refusal} to keep the task open. */
    void taskCompleted(Operation operation, Caller caller, Decision decision);
}
