package dev.weft.workflow;

import dev.weft.core.operation.FlowEngine;
import dev.weft.core.operation.Operation;
import dev.weft.core.operation.Operations;
import dev.weft.core.sync.SyncRequests;
import dev.weft.platform.audit.AuditTrail;
import dev.weft.platform.security.Actor;
import java.util.List;
import java.util.UUID;
import org.camunda.bpm.engine.RuntimeService;
import org.camunda.bpm.engine.runtime.ProcessInstantiationBuilder;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/**
 * Finds the operations whose process has been deleted in Cockpit. Each is started again in the step where it stood and
 * then cancelled, so it takes the model's own way out; a removal, which has none, runs to its end.
 */
@Component
class DeletedFlowRecovery {

    private static final String LOST = """
            SELECT id, process_definition, resume_at FROM open_flow
            WHERE NOT EXISTS (SELECT FROM act_ru_execution WHERE id_ = process_instance_id)""";

    private record Lost(
            UUID id, String processDefinition, @Nullable String resumeAt) {}

    private final JdbcClient db;
    private final Operations operations;
    private final SyncRequests requests;
    private final RuntimeService runtime;

    private final FlowEngine flows;
    private final AuditTrail audit;

    DeletedFlowRecovery(
            JdbcClient db,
            Operations operations,
            SyncRequests requests,
            RuntimeService runtime,
            FlowEngine flows,
            AuditTrail audit) {
        this.db = db;
        this.operations = operations;
        this.requests = requests;
        this.runtime = runtime;

        this.flows = flows;
        this.audit = audit;
    }

    public List<UUID> find() {
        return db.sql(LOST).query(Lost.class).list().stream().map(Lost::id).toList();
    }

    @Transactional
    public void recover(UUID id) {
        Operation operation = operations.lock(id);
        db.sql(LOST + " AND id = ?").param(id).query(Lost.class).optional().ifPresent(lost -> restart(operation, lost));
    }

    private void restart(Operation operation, Lost lost) {
        audit.done(Actor.WEFT, "operation.recover", operation.auditSubject(), "its process instance was deleted");
        requests.withdraw(operation.id());
        operations.unblock(operation.id());
        ProcessInstantiationBuilder process = runtime.createProcessInstanceById(lost.processDefinition());
        if (lost.resumeAt() != null) {
            process.startBeforeActivity(lost.resumeAt());
        }
        operations.runsAs(operation.id(), CamundaFlows.execute(process, operation));
        Operation restarted = operations.get(operation.id());
        if (flows.canInterrupt(restarted)) {
            operations.markCancelled(operation.id());
            flows.interrupt(restarted);
        }
    }
}
