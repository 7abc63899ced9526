package dev.weft.operation;

import static java.util.Objects.requireNonNullElse;

import dev.weft.access.Actor;
import dev.weft.access.AuditEntry.Outcome;
import dev.weft.access.AuditTrail;
import dev.weft.api.Correlation;
import dev.weft.api.Refusal;
import dev.weft.store.Row;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** The stored operations. The database derives an operation's state from the facts recorded here. */
@Repository
public class Operations {

    /** Published inside the transaction that ends an operation. */
    public record Ended(Operation operation) {}

    static final Row.Reader<Operation> OPERATION = row -> new Operation(
            row.id("id"),
            row.constant("kind", Operation.Kind.class),
            row.constant("state", Operation.State.class),
            row.id("resource_id"),
            row.idOrNull("parent_id"),
            row.text("tenant"),
            row.text("project"),
            new Actor(row.text("requested_by"), row.textOrNull("on_behalf_of")),
            row.text("correlation_id"),
            row.textOrNull("process_instance_id"),
            row.flag("cancelled"),
            row.textOrNull("refusal"),
            row.textOrNull("shortfall"),
            row.textOrNull("incident"),
            row.time("created_at"),
            row.timeOrNull("ended_at"));

    private final JdbcClient db;
    private final AuditTrail audit;
    private final OperationWatch watch;
    private final ApplicationEventPublisher events;

    Operations(JdbcClient db, AuditTrail audit, OperationWatch watch, ApplicationEventPublisher events) {
        this.events = events;
        this.db = db;
        this.audit = audit;
        this.watch = watch;
    }

    public Operation get(UUID id) {
        return find(id, "");
    }

    /** Whoever moves a flow locks its operation first, so a cancel, an answer and a decision take turns. */
    @Transactional(propagation = Propagation.MANDATORY)
    public Operation lock(UUID id) {
        return find(id, " FOR NO KEY UPDATE");
    }

    private Operation find(UUID id, String locking) {
        return db.sql("SELECT * FROM operation WHERE id = ?" + locking)
                .param(id)
                .query(OPERATION)
                .optional()
                .orElseThrow(() -> Refusal.notFound("operation", id));
    }

    public void runsAs(UUID id, Flows.Started process) {
        db.sql("UPDATE operation SET process_instance_id = ?, process_definition = ? WHERE id = ?")
                .params(process.processInstanceId(), process.processDefinition(), id)
                .update();
    }

    public void awaitApproval(UUID id, boolean awaiting) {
        db.sql("UPDATE operation SET awaiting_approval = ? WHERE id = ?")
                .params(awaiting, id)
                .update();
        watch.changed(id);
    }

    public void refuse(UUID id, String reason) {
        db.sql("UPDATE operation SET refusal = ? WHERE id = ?")
                .params(reason, id)
                .update();
    }

    public void fallShort(UUID id, String missing) {
        db.sql("UPDATE operation SET shortfall = ? WHERE id = ?")
                .params(missing, id)
                .update();
    }

    public List<Operation> all(Collection<UUID> ids) {
        return db.sql("SELECT * FROM operation WHERE id = ANY(?)")
                .param(ids.toArray(UUID[]::new))
                .query(OPERATION)
                .list();
    }

    public void markCancelled(UUID id) {
        db.sql("UPDATE operation SET cancelled = true WHERE id = ?").param(id).update();
    }

    public void block(UUID id, String incident) {
        Operation blocked = update("incident = ?", incident, id);
        record(blocked, Outcome.BLOCKED, incident);
    }

    public void unblock(UUID id) {
        db.sql("UPDATE operation SET incident = NULL WHERE id = ?").param(id).update();
    }

    public void end(UUID id) {
        Operation ended = update("ended_at = clock_timestamp(), incident = NULL", id);
        record(
                ended,
                Outcome.valueOf(ended.state().name()),
                requireNonNullElse(ended.refusal(), requireNonNullElse(ended.shortfall(), "")));
        events.publishEvent(new Ended(ended));
    }

    private Operation update(String assignments, Object... valuesThenId) {
        return db.sql("UPDATE operation SET " + assignments + " WHERE id = ? RETURNING *")
                .params(valuesThenId)
                .query(OPERATION)
                .single();
    }

    private void record(Operation operation, Outcome outcome, String detail) {
        Correlation.run(
                operation.correlationId(),
                () -> audit.record(Actor.WEFT, operation.kind().action(), outcome, operation.auditSubject(), detail));
        watch.changed(operation.id());
    }
}
