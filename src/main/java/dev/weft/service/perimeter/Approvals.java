package dev.weft.service.perimeter;

import static java.util.Objects.requireNonNullElse;

import dev.weft.core.operation.Decision;
import dev.weft.core.operation.Operation;
import dev.weft.platform.database.Json;
import dev.weft.platform.database.KeyedTable;
import dev.weft.platform.database.PagedQuery;
import dev.weft.platform.database.Row;
import dev.weft.platform.http.Page;
import dev.weft.platform.http.Paging;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.security.Actor;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.service.perimeter.Approval.State;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The stored approvals. */
@Repository
public class Approvals {

    /** The filters of a list. Without a state it lists the open tasks. */
    public record Filter(
            @Nullable UUID operationId,
            @Nullable UUID vpcId,
            @Nullable String tenant,
            @Nullable State state) {}

    private static final Row.Reader<Approval> APPROVAL = row -> new Approval(
            row.id("id"),
            row.id("operation_id"),
            row.id("vpc_id"),
            row.text("tenant"),
            row.constant("kind", Approval.Kind.class),
            row.constant("state", State.class),
            row.texts("subnet_ids").stream().map(UUID::fromString).toList(),
            row.json("sheet", RuleSheet.class),
            new Actor(row.text("requested_by"), row.textOrNull("on_behalf_of")),
            row.textOrNull("task_id"),
            row.textOrNull("decided_by"),
            row.timeOrNull("decided_at"),
            row.textOrNull("rules_hash"),
            row.textOrNull("comment"),
            row.timeOrNull("escalated_at"),
            row.timeOrNull("opened_at"),
            row.time("created_at"));

    private static final String BASIS_CHANGED =
            "state = 'PENDING' AND basis IS NOT NULL AND basis <> approval_basis(vpc_id, operation_id)";

    private final JdbcClient db;
    private final KeyedTable table;

    Approvals(JdbcClient db) {
        this.db = db;
        this.table = new KeyedTable(db, "approval");
    }

    public Approval get(Caller caller, UUID id) {
        caller.require(Permission.READ_APPROVALS);
        return select("id = ?", id).optional().orElseThrow(() -> Refusal.notFound("approval", id));
    }

    public Page<Approval> list(Caller caller, Filter filter, Paging paging) {
        caller.require(Permission.READ_APPROVALS);
        return new PagedQuery("approval")
                .where("operation_id", filter.operationId())
                .where("vpc_id", filter.vpcId())
                .where("tenant", filter.tenant())
                .where("state", requireNonNullElse(filter.state(), State.PENDING))
                .page(db, paging, APPROVAL);
    }

    /** Returns the approval that the operation's flow is currently handling. */
    public Approval latest(UUID operationId) {
        return last(operationId).orElseThrow();
    }

    Optional<Approval> last(UUID operationId) {
        return select("operation_id = ? ORDER BY seq DESC LIMIT 1", operationId).optional();
    }

    /** Whether the VPC's rules differ from those against which the task's sheet was last compared. */
    boolean hasBasisChanged(Approval approval) {
        return select("id = ? AND " + BASIS_CHANGED, approval.id()).optional().isPresent();
    }

    boolean wasTableDownloaded(Approval approval) {
        return select("id = ? AND table_downloaded", approval.id()).optional().isPresent();
    }

    void updateBasis(UUID id) {
        db.sql("UPDATE approval SET basis = approval_basis(vpc_id, operation_id) WHERE id = ? AND basis IS NOT NULL")
                .param(id)
                .update();
    }

    List<UUID> operationsWithChangedBasis() {
        return db.sql("SELECT operation_id FROM approval WHERE " + BASIS_CHANGED)
                .query(UUID.class)
                .list();
    }

    Optional<Approval> pending(UUID operationId) {
        return select("operation_id = ? AND state = 'PENDING'", operationId).optional();
    }

    Optional<Approval> pendingTask(String taskId) {
        return select("task_id = ? AND state = 'PENDING'", taskId).optional();
    }

    List<Approval> pendingOpenings(UUID vpcId) {
        return select("vpc_id = ? AND state = 'PENDING' AND kind = 'OPEN' ORDER BY seq", vpcId)
                .list();
    }

    private JdbcClient.MappedQuerySpec<Approval> select(String condition, Object id) {
        return db.sql("SELECT * FROM approval WHERE " + condition).param(id).query(APPROVAL);
    }

    /**
     * Stores a new approval. Only a tenant's request to add rules gets a basis, which records the VPC's rules to detect
     * when the task becomes outdated. The rules of new subnets need none, because no other rule can affect them.
     */
    void insert(Operation operation, UUID vpcId, Approval.Kind kind, List<PerimeterRule> rules, RuleSheet sheet) {
        boolean hasBasis = kind == Approval.Kind.OPEN && operation.kind() == Operation.Kind.CHANGE_PERIMETER;
        db.sql("""
                INSERT INTO approval (id, operation_id, vpc_id, tenant, kind, subnet_ids, sheet, requested_by, on_behalf_of, basis)
                VALUES (?, ?, ?, ?, ?, ?, ?::jsonb, ?, ?, CASE WHEN ? THEN approval_basis(?, ?) END)""")
                .params(UUID.randomUUID(), operation.id(), vpcId, operation.tenant(), kind.name())
                .param(rules.stream()
                        .map(rule -> rule.subnetId().toString())
                        .distinct()
                        .toArray(String[]::new))
                .params(
                        Json.write(sheet),
                        operation.requester().subject(),
                        operation.requester().onBehalfOf())
                .params(hasBasis, vpcId, operation.id())
                .update();
    }

    void assignTask(UUID id, String taskId) {
        table.set(id, "task_id = ?", taskId);
    }

    void decide(Approval approval, Actor admin, Decision decision) {
        table.set(
                approval.id(),
                "state = ?, decided_by = ?, decided_at = now(), rules_hash = ?, comment = ?",
                (decision.approved() ? State.APPROVED : State.REJECTED).name(),
                admin.subject(),
                approval.sheet().hash(),
                decision.comment());
    }

    /** Records that somebody has opened the task. Returns false if it was opened before, or is no longer pending. */
    boolean markOpened(UUID id) {
        return db.sql("UPDATE approval SET opened_at = now() WHERE id = ? AND state = 'PENDING' AND opened_at IS NULL")
                        .param(id)
                        .update()
                > 0;
    }

    void markTableDownloaded(UUID id) {
        db.sql("UPDATE approval SET table_downloaded = true WHERE id = ? AND state = 'PENDING'")
                .param(id)
                .update();
    }

    /**
     * Withdraws the pending approval. It is returned as read under its row lock, so the caller sees whether somebody
     * opened it concurrently.
     */
    Optional<Approval> withdraw(UUID operationId) {
        return db.sql(
                        "UPDATE approval SET state = 'WITHDRAWN' WHERE operation_id = ? AND state = 'PENDING' RETURNING *")
                .param(operationId)
                .query(APPROVAL)
                .optional();
    }

    void escalate(UUID id) {
        table.set(id, "escalated_at = coalesce(escalated_at, now())");
    }
}
