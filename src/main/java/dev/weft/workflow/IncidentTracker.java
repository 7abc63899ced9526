package dev.weft.workflow;

import dev.weft.core.operation.IncidentService;
import dev.weft.core.operation.Operations;
import dev.weft.platform.device.DeviceText;
import java.util.Optional;
import java.util.UUID;
import org.camunda.bpm.engine.impl.context.Context;
import org.camunda.bpm.engine.impl.incident.DefaultIncidentHandler;
import org.camunda.bpm.engine.impl.incident.IncidentContext;
import org.camunda.bpm.engine.impl.interceptor.CommandContext;
import org.camunda.bpm.engine.impl.persistence.entity.ExecutionEntity;
import org.camunda.bpm.engine.runtime.Incident;
import org.springframework.beans.factory.ObjectProvider;

/**
 * Keeps an operation BLOCKED for as long as its flow has an incident. It turns a retry, from Cockpit or the API, into a
 * new sync and a retry of the operations that the flow waits for.
 */
final class IncidentTracker extends DefaultIncidentHandler {

    private final Operations operations;
    private final ObjectProvider<SyncLauncher> syncs;
    private final ObjectProvider<IncidentService> blocked;

    IncidentTracker(
            String type,
            Operations operations,
            ObjectProvider<SyncLauncher> syncs,
            ObjectProvider<IncidentService> blocked) {
        super(type);
        this.operations = operations;
        this.syncs = syncs;
        this.blocked = blocked;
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
            otherIncident(context)
                    .ifPresentOrElse(message -> operations.keepBlocked(id, message), () -> operations.unblock(id));
            if (resolved) {
                blocked.getObject().retryAwaitedBy(id);
                syncs.getObject().retry(context.getExecutionId());
            }
        });
        super.removeIncident(context, resolved);
    }

    /** Returns the message of another incident in the same process, which a parallel step may have raised. */
    private static Optional<String> otherIncident(IncidentContext context) {
        CommandContext command = Context.getCommandContext();
        String process = command.getExecutionManager()
                .findExecutionById(context.getExecutionId())
                .getProcessInstanceId();
        return command.getIncidentManager().findIncidentsByProcessInstance(process).stream()
                .filter(incident -> !context.getConfiguration().equals(incident.getConfiguration())
                        && !command.getDbEntityManager().isDeleted(incident))
                .map(incident -> DeviceText.shorten(String.valueOf(incident.getIncidentMessage())))
                .findFirst();
    }

    private static Optional<UUID> operationOf(IncidentContext context) {
        return Optional.ofNullable(context.getExecutionId())
                .<ExecutionEntity>map(Context.getCommandContext().getExecutionManager()::findExecutionById)
                .filter(execution -> !execution.getProcessDefinition().getKey().equals(SyncLauncher.MODEL))
                .map(DelegateFactory::operationId);
    }
}
