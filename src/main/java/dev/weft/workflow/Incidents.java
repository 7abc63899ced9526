package dev.weft.workflow;

import dev.weft.device.DeviceText;
import dev.weft.operation.Operations;
import java.util.Optional;
import java.util.UUID;
import org.camunda.bpm.engine.impl.context.Context;
import org.camunda.bpm.engine.impl.incident.DefaultIncidentHandler;
import org.camunda.bpm.engine.impl.incident.IncidentContext;
import org.camunda.bpm.engine.impl.persistence.entity.ExecutionEntity;
import org.camunda.bpm.engine.runtime.Incident;
import org.springframework.beans.factory.ObjectProvider;

/** Keeps an operation BLOCKED for as long as its flow has an incident, and turns Cockpit's retry into a new sync. */
final class Incidents extends DefaultIncidentHandler {

    private final Operations operations;
    private final ObjectProvider<Syncs> syncs;

    Incidents(String type, Operations operations, ObjectProvider<Syncs> syncs) {
        super(type);
        this.operations = operations;
        this.syncs = syncs;
    }

    @Override
    public Incident handleIncident(IncidentContext context, String message) {
        operationOf(context).ifPresent(id -> operations.block(id, DeviceText.shorten(String.valueOf(message))));
        return super.handleIncident(context, message);
    }

    /** The engine calls this at the end of every step, with or without an incident. */
    @Override
    protected void removeIncident(IncidentContext context, boolean resolved) {
        if (Context.getCommandContext()
                .getIncidentManager()
                .findIncidentByConfiguration(context.getConfiguration())
                .isEmpty()) {
            return;
        }
        operationOf(context).ifPresent(id -> {
            operations.unblock(id);
            if (resolved) {
                syncs.getObject().retry(context.getExecutionId());
            }
        });
        super.removeIncident(context, resolved);
    }

    private static Optional<UUID> operationOf(IncidentContext context) {
        return Optional.ofNullable(context.getExecutionId())
                .<ExecutionEntity>map(Context.getCommandContext().getExecutionManager()::findExecutionById)
                .filter(execution -> !execution.getProcessDefinition().getKey().equals(Syncs.MODEL))
                .map(Steps::operationId);
    }
}
