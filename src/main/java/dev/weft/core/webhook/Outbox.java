package dev.weft.core.webhook;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weft.core.operation.Operation;
import dev.weft.core.operation.Operations;
import dev.weft.core.operation.web.OperationView;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores a webhook event in the transaction that ends its operation, so that both are committed or neither is. */
@Component
@ConditionalOnProperty("weft.webhook.url")
class Outbox {

    record Event(String type, @Nullable Instant timestamp, OperationView data) {}

    private final JdbcClient db;
    private final ObjectMapper json;

    Outbox(JdbcClient db, ObjectMapper json) {
        this.db = db;
        this.json = json;
    }

    /**
     * Skips the site's own operations and child operations, such as those for a cluster's nodes. The portal did not
     * request a child operation, and gets an event for its parent.
     */
    @EventListener
    void add(Operations.Ended ended) {
        Operation operation = ended.operation();
        if (operation.parentId() == null && !operation.tenant().equals(Operation.SITE)) {
            Event event = new Event("operation.ended", operation.endedAt(), OperationView.inBrief(operation));
            db.sql("INSERT INTO webhook_event (id, body) VALUES (?, ?) ON CONFLICT DO NOTHING")
                    .params(operation.id(), json.valueToTree(event).toString())
                    .update();
        }
    }
}
