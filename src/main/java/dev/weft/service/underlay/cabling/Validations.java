package dev.weft.service.underlay.cabling;

import dev.weft.domain.ethernet.CableSurvey;
import dev.weft.platform.database.Json;
import dev.weft.platform.database.PagedQuery;
import dev.weft.platform.database.Row;
import dev.weft.platform.http.Page;
import dev.weft.platform.http.Paging;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.service.underlay.FabricPlan;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The stored validations. */
@Repository
public class Validations {
    private static final String BRIEF =
            "(SELECT seq, id, plan_id, revision, operation_id, source, report FROM cabling_validation) AS v";
    private static final Row.Reader<Validation> VALIDATION = row -> new Validation(
            row.id("id"),
            row.id("plan_id"),
            row.integer("revision"),
            row.id("operation_id"),
            row.constant("source", Validation.Source.class),
            row.textOrNull("report") == null ? null : row.json("report", CablingReport.class));

    private final JdbcClient db;

    Validations(JdbcClient db) {
        this.db = db;
    }

    public Validation get(UUID id) {
        return db.sql("SELECT * FROM " + BRIEF + " WHERE id = ?")
                .param(id)
                .query(VALIDATION)
                .optional()
                .orElseThrow(() -> Refusal.notFound("validation", id));
    }

    public Page<Validation> list(@Nullable UUID planId, Paging paging) {
        return new PagedQuery(BRIEF).where("plan_id", planId).page(db, paging, VALIDATION);
    }

    public CableSurvey surveyOf(UUID id) {
        return db.sql("SELECT survey FROM cabling_validation WHERE id = ? AND survey IS NOT NULL")
                .param(get(id).id())
                .query(String.class)
                .optional()
                .map(json -> Json.read(json, CableSurvey.class))
                .orElseThrow(() -> new Refusal(Problem.WRONG_STATE, "The cables have not been read"));
    }

    UUID add(FabricPlan plan, UUID operationId, Validation.Source source) {
        UUID id = UUID.randomUUID();
        db.sql("INSERT INTO cabling_validation (id, plan_id, revision, operation_id, source) VALUES (?, ?, ?, ?, ?)")
                .params(id, plan.id(), plan.revision(), operationId, source.name())
                .update();
        return id;
    }

    void store(UUID id, CableSurvey survey) {
        db.sql("UPDATE cabling_validation SET survey = ?::json WHERE id = ?")
                .params(Json.write(survey), id)
                .update();
    }

    void store(UUID id, CablingReport report) {
        db.sql("UPDATE cabling_validation SET report = ?::json WHERE id = ?")
                .params(Json.write(report), id)
                .update();
    }
}
