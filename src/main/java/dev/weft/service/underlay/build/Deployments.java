package dev.weft.service.underlay.build;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.operation.Decision;
import dev.weft.domain.ethernet.ConfigDiff;
import dev.weft.platform.database.Json;
import dev.weft.platform.database.PagedQuery;
import dev.weft.platform.database.Row;
import dev.weft.platform.http.Page;
import dev.weft.platform.http.Paging;
import dev.weft.platform.http.Refusal;
import dev.weft.service.underlay.FabricPlan;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** The stored deployments. */
@Repository
public class Deployments {
    private static final Row.Reader<Deployment> DEPLOYMENT = row -> new Deployment(
            row.id("id"),
            row.id("plan_id"),
            row.integer("revision"),
            row.constant("fabric", Fabric.class),
            row.id("operation_id"),
            row.integer("at_once"),
            row.constant("stage", Deployment.Stage.class),
            row.integer("wave"),
            row.texts("notes"),
            row.textOrNull("task_id"),
            row.textOrNull("decided_by"),
            row.textOrNull("comment"));
    private static final Row.Reader<SwitchChange> CHANGE = row -> new SwitchChange(
            row.text("name"),
            row.integer("wave"),
            row.constant("state", SwitchChange.State.class),
            row.json("difference", ConfigDiff.class),
            row.texts("up_before"));

    private final JdbcClient db;

    Deployments(JdbcClient db) {
        this.db = db;
    }

    public Deployment get(UUID id) {
        return db.sql("SELECT * FROM underlay_deployment WHERE id = ?")
                .param(id)
                .query(DEPLOYMENT)
                .optional()
                .orElseThrow(() -> Refusal.notFound("deployment", id));
    }

    public Page<Deployment> list(@Nullable UUID planId, Paging paging) {
        return new PagedQuery("underlay_deployment").where("plan_id", planId).page(db, paging, DEPLOYMENT);
    }

    public List<SwitchChange> changesOf(UUID id) {
        return db.sql("SELECT * FROM underlay_change WHERE deployment_id = ? ORDER BY wave, seq")
                .param(id)
                .query(CHANGE)
                .list();
    }

    boolean hasWave(UUID id, int wave) {
        return db.sql("SELECT EXISTS (SELECT FROM underlay_change WHERE deployment_id = ? AND wave = ?)")
                .params(id, wave)
                .query(Boolean.class)
                .single();
    }

    UUID add(FabricPlan plan, Fabric fabric, UUID operationId, int atOnce, List<String> notes) {
        UUID id = UUID.randomUUID();
        db.sql("""
                INSERT INTO underlay_deployment (id, plan_id, revision, fabric, operation_id, at_once, stage, notes)
                VALUES (?, ?, ?, ?, ?, ?, 'COMPARING', ?)""")
                .params(id, plan.id(), plan.revision(), fabric.name(), operationId, atOnce)
                .param(notes.toArray(String[]::new))
                .update();
        return id;
    }

    /**
     * Stores the result of the comparison. It does nothing if the deployment has left the comparing stage, because the
     * changes that were submitted for approval must not be replaced.
     */
    @Transactional
    void compared(UUID id, List<SwitchChange> changes) {
        if (db.sql("UPDATE underlay_deployment SET wave = 0 WHERE id = ? AND stage = 'COMPARING'")
                        .param(id)
                        .update()
                == 0) {
            return;
        }
        db.sql("DELETE FROM underlay_change WHERE deployment_id = ?").param(id).update();
        changes.forEach(change -> db.sql("""
                        INSERT INTO underlay_change (deployment_id, name, wave, state, difference, up_before)
                        VALUES (?, ?, ?, ?, ?::json, ?)""")
                .params(id, change.name(), change.wave(), change.state().name(), Json.write(change.difference()))
                .param(change.upBefore().toArray(String[]::new))
                .update());
    }

    void advance(UUID id, Deployment.Stage stage, int wave) {
        db.sql("UPDATE underlay_deployment SET stage = ?, wave = ? WHERE id = ?")
                .params(stage.name(), wave, id)
                .update();
    }

    void ask(UUID id, String taskId) {
        db.sql("UPDATE underlay_deployment SET stage = 'AWAITING_APPROVAL', task_id = ? WHERE id = ?")
                .params(taskId, id)
                .update();
    }

    void decide(UUID id, String subject, Decision decision) {
        db.sql("UPDATE underlay_deployment SET stage = ?, decided_by = ?, comment = ? WHERE id = ?")
                .params(decision.approved() ? "APPROVED" : "REJECTED", subject, decision.comment(), id)
                .update();
    }

    void mark(UUID id, String name, SwitchChange.State state) {
        db.sql("UPDATE underlay_change SET state = ? WHERE deployment_id = ? AND name = ?")
                .params(state.name(), id, name)
                .update();
    }

    void markBuilt(UUID id, int wave) {
        db.sql("UPDATE underlay_change SET state = 'BUILT' WHERE deployment_id = ? AND wave = ?")
                .params(id, wave)
                .update();
    }
}
