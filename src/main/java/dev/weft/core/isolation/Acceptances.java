package dev.weft.core.isolation;

import dev.weft.platform.database.AdvisoryLocks;
import dev.weft.platform.database.Json;
import dev.weft.platform.database.PagedQuery;
import dev.weft.platform.database.Row;
import dev.weft.platform.http.Page;
import dev.weft.platform.http.Paging;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The acceptances that are in force. */
@Repository
public class Acceptances {
    private static final Row.Reader<Acceptance> ACCEPTANCE = row -> new Acceptance(
            row.id("id"),
            row.text("digest"),
            row.text("system"),
            row.texts("devices"),
            row.text("path"),
            List.of(row.json("content", String[].class)),
            row.text("reason"),
            row.text("accepted_by"),
            row.time("accepted_at"));

    private final JdbcClient db;

    Acceptances(JdbcClient db) {
        this.db = db;
    }

    public List<Acceptance> all() {
        return db.sql("SELECT * FROM acceptance ORDER BY seq").query(ACCEPTANCE).list();
    }

    public Page<Acceptance> list(Paging paging) {
        return new PagedQuery("acceptance").page(db, paging, ACCEPTANCE);
    }

    /** Makes other writers wait until the caller's transaction ends. */
    public void lock() {
        AdvisoryLocks.take(db, "acceptances");
    }

    /** Returns the stored acceptance, whose time comes from the database's clock. */
    public Acceptance insert(Acceptance it) {
        return db.sql("""
                INSERT INTO acceptance (id, digest, system, devices, path, content, reason, accepted_by)
                VALUES (?, ?, ?, ?, ?, ?::jsonb, ?, ?) RETURNING *""")
                .params(it.id(), it.digest(), it.system(), it.devices().toArray(String[]::new), it.path())
                .params(Json.write(it.content()), it.reason(), it.acceptedBy())
                .query(ACCEPTANCE)
                .single();
    }

    public void limitTo(UUID id, List<String> devices) {
        db.sql("UPDATE acceptance SET devices = ? WHERE id = ?")
                .param(devices.toArray(String[]::new))
                .param(id)
                .update();
    }

    public Optional<Acceptance> delete(UUID id) {
        return db.sql("DELETE FROM acceptance WHERE id = ? RETURNING *")
                .param(id)
                .query(ACCEPTANCE)
                .optional();
    }
}
