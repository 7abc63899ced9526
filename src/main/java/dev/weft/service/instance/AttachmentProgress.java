package dev.weft.service.instance;

import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/**
 * Stores the targets that a flow's loop over the isolation domains has dealt with. They are stored by name, so that
 * none is skipped when the flow is restarted or the list of domains changes.
 */
@Repository
class AttachmentProgress {
    private final JdbcClient db;

    AttachmentProgress(JdbcClient db) {
        this.db = db;
    }

    Set<String> done(UUID operationId, AttachmentSteps.Direction direction) {
        return db.sql("SELECT target FROM attachment_progress WHERE operation_id = ? AND direction = ? AND done")
                .params(operationId, direction.name())
                .query(String.class)
                .set();
    }

    /**
     * Records that the loop has begun a target. It replaces any unfinished target, which is left behind when a step is
     * restarted or cancelled.
     */
    void begin(UUID operationId, AttachmentSteps.Direction direction, String target) {
        db.sql("DELETE FROM attachment_progress WHERE operation_id = ? AND NOT done")
                .param(operationId)
                .update();
        db.sql("INSERT INTO attachment_progress (operation_id, direction, target) VALUES (?, ?, ?)")
                .params(operationId, direction.name(), target)
                .update();
    }

    void finish(UUID operationId) {
        db.sql("UPDATE attachment_progress SET done = true WHERE operation_id = ? AND NOT done")
                .param(operationId)
                .update();
    }
}
