package dev.weft.core.operation;

import dev.weft.platform.security.Caller;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Implemented by a feature whose flow creates tasks for operators. */
public interface OperatorTaskHandler {
    /**
     * The content of a task's form.
     *
     * @param lines the items that the form lists
     * @param details the path of a file with the full details
     */
    record Briefing(
            String title, List<String> lines, @Nullable String details) {
        public Briefing(String title, List<String> lines) {
            this(title, lines, null);
        }
    }

    Operation.Kind kind();

    Briefing taskOpened(Operation operation, String taskId);

    /** Throws a {@link Refusal} to keep the task open. */
    void taskCompleted(Operation operation, Caller caller, Decision decision);
}
