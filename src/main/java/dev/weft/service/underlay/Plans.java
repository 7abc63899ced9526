package dev.weft.service.underlay;

import dev.weft.platform.database.AdvisoryLocks;
import dev.weft.platform.database.Json;
import dev.weft.platform.database.PagedQuery;
import dev.weft.platform.database.Row;
import dev.weft.platform.http.Page;
import dev.weft.platform.http.Paging;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** The stored plans. */
@Repository
public class Plans {
    public record Entry(UUID id, String name, int revision, Design design) {}

    private static final Row.Reader<FabricPlan> PLAN =
            row -> new FabricPlan(row.id("id"), row.integer("revision"), row.json("blueprint", FabricLayout.class));
    private static final Row.Reader<Entry> ENTRY =
            row -> new Entry(row.id("id"), row.text("name"), row.integer("revision"), row.json("design", Design.class));
    private static final String ENTRIES = "(SELECT seq, id, name, revision, design FROM underlay_plan) AS plan";

    private final JdbcClient db;

    Plans(JdbcClient db) {
        this.db = db;
    }

    /**
     * Takes the lock on all plans. Any other transaction that changes a plan, or starts work on one, waits until this
     * one ends.
     */
    @Transactional(propagation = Propagation.MANDATORY)
    public void lock() {
        AdvisoryLocks.take(db, "underlay");
    }

    public FabricPlan get(UUID id) {
        return db.sql("SELECT * FROM underlay_plan WHERE id = ?")
                .param(id)
                .query(PLAN)
                .optional()
                .orElseThrow(() -> Refusal.notFound("plan", id));
    }

    public Page<Entry> list(Paging paging) {
        return new PagedQuery(ENTRIES).page(db, paging, ENTRY);
    }

    List<Entry> all() {
        return db.sql("SELECT * FROM " + ENTRIES + " ORDER BY seq").query(ENTRY).list();
    }

    /** Refuses if an operation is building or validating the plan, because the plan must not change meanwhile. */
    public void requireIdle(FabricPlan plan) {
        db.sql("""
                SELECT id FROM operation WHERE ended_at IS NULL AND resource_id IN (
                  SELECT id FROM underlay_deployment WHERE plan_id = :plan
                  UNION ALL SELECT id FROM cabling_validation WHERE plan_id = :plan) LIMIT 1""").param("plan", plan.id()).query(UUID.class).optional().ifPresent(operation -> {
            throw new Refusal(
                    Problem.WRONG_STATE,
                    "Operation " + operation + " is working on the plan " + plan.name() + "; let it end, or cancel it");
        });
    }

    void store(FabricPlan plan) {
        db.sql("""
                INSERT INTO underlay_plan (id, name, revision, design, blueprint) VALUES (?, ?, ?, ?::json, ?::json)
                ON CONFLICT (id) DO UPDATE
                SET revision = excluded.revision, design = excluded.design, blueprint = excluded.blueprint""")
                .params(plan.id(), plan.name(), plan.revision())
                .params(Json.write(plan.layout().design()), Json.write(plan.layout()))
                .update();
    }

    void delete(UUID id) {
        db.sql("DELETE FROM underlay_plan WHERE id = ?").param(id).update();
    }
}
