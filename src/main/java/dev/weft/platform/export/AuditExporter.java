package dev.weft.platform.export;

import dev.weft.platform.device.DeviceUnavailable;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Sends new audit entries to each sink. The sink's row is locked while they are sent, so only one Weft instance sends
 * to a sink at a time.
 */
@Component
public class AuditExporter implements SmartInitializingSingleton {
    private static final Logger LOG = LoggerFactory.getLogger(AuditExporter.class);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(10);

    private final List<AuditSink> sinks;
    private final AuditFeed feed;
    private final JdbcClient db;
    private final TransactionTemplate transactions;

    AuditExporter(List<AuditSink> sinks, AuditFeed feed, JdbcClient db, TransactionTemplate transactions) {
        this.sinks = sinks;
        this.feed = feed;
        this.db = db;
        this.transactions = transactions;
    }

    @Override
    public void afterSingletonsInstantiated() {
        sinks.forEach(
                sink -> db.sql("INSERT INTO audit_sink VALUES (?) ON CONFLICT (name) DO UPDATE SET due_at = now()")
                        .param(sink.name())
                        .update());
    }

    public List<String> names() {
        return sinks.stream().map(AuditSink::name).toList();
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void shipWhatIsDue() {
        for (AuditSink sink : sinks) {
            feed.extend();
            transactions.executeWithoutResult(transaction -> db.sql(
                            "SELECT position FROM audit_sink WHERE name = ? AND due_at <= now() FOR UPDATE SKIP LOCKED")
                    .param(sink.name())
                    .query(Long.class)
                    .optional()
                    .ifPresent(position -> ship(sink, position)));
        }
    }

    private void ship(AuditSink sink, long position) {
        List<AuditFeed.Line> lines = feed.after(position, AuditFeed.MOST_AT_ONCE);
        try {
            if (!lines.isEmpty()) {
                sink.send(lines);
                set(sink, "position = ?", lines.get(lines.size() - 1).position());
            }
            if (lines.size() < AuditFeed.MOST_AT_ONCE) {
                set(
                        sink,
                        "caught_up_at = now(), due_at = now() + ?::interval",
                        sink.every().toString());
            }
        } catch (DeviceUnavailable fault) {
            LOG.warn("The audit trail was not sent to {}: {}", sink.name(), fault.getMessage());
            set(sink, "due_at = clock_timestamp() + ?::interval", AFTER_FAILURE.toString());
        }
    }

    private void set(AuditSink sink, String assignments, Object value) {
        db.sql("UPDATE audit_sink SET " + assignments + " WHERE name = ?")
                .params(value, sink.name())
                .update();
    }
}
