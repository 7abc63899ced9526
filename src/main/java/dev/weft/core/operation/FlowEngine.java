package dev.weft.core.operation;

import java.util.List;

/** The process engine, as the features see it. Each call joins the caller's transaction. */
public interface FlowEngine {

    /** The running process, and the version of the model that it runs. */
    record Started(String processInstanceId, String processDefinition) {}

    /** Runs the operation's flow up to its first wait. */
    Started start(Operation operation);

    /** Ends the flow's wait for a message. False if it is not waiting for one. */
    boolean proceed(Operation operation);

    boolean canInterrupt(Operation operation);

    /** Sends the flow down the way out of the step that it waits in. False if the model has none there. */
    boolean interrupt(Operation operation);

    /** Its own model, and then each that it has called. */
    List<Diagram> diagrams(Operation operation);

    /** Runs the step of an incident again. */
    void retry(Operation operation);

    /** Counts the open incidents. An incident in a called process counts once, although its callers show it too. */
    long countIncidents();
}
