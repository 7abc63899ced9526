package dev.weft.core.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weft.platform.device.DeviceHttp;
import dev.weft.platform.device.DeviceHttp.Reply;
import dev.weft.platform.device.DeviceUnavailable;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Posts each event in the outbox until the portal acknowledges it. An event's row is locked during the call, so only
 * one instance posts it at a time.
 */
@Component
@ConditionalOnProperty("weft.webhook.url")
class WebhookSender {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookSender.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final int MOST_IN_A_ROUND = 100;

    private record Pending(UUID id, String body) {}

    private final WebhookSettings settings;
    private final DeviceHttp http;
    private final JdbcClient db;
    private final TransactionTemplate transactions;

    WebhookSender(WebhookSettings settings, JdbcClient db, TransactionTemplate transactions) {
        this.settings = settings;
        this.http = new DeviceHttp("The webhook", requireNonNull(settings.url()), settings.tls());
        this.db = db;
        this.transactions = transactions;
    }

    /** Stops at the first failure, so that a portal that is down is not sent the whole backlog. */
    @Scheduled(fixedDelay = 500)
    void deliverWhatIsDue() {
        int delivered = 0;
        while (delivered < MOST_IN_A_ROUND && Boolean.TRUE.equals(transactions.execute(transaction -> deliverNext()))) {
            delivered++;
        }
    }

    private boolean deliverNext() {
        return db.sql(
                        "SELECT id, body FROM webhook_event WHERE due_at <= now() ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED")
                .query(Pending.class)
                .optional()
                .map(this::deliver)
                .orElse(false);
    }

    private boolean deliver(Pending event) {
        try {
            post(event);
            db.sql("DELETE FROM webhook_event WHERE id = ?").param(event.id()).update();
            return true;
        } catch (DeviceUnavailable fault) {
            LOG.warn("The end of operation {} was not delivered: {}", event.id(), fault.getMessage());
            db.sql("""
                UPDATE webhook_event SET failures = failures + 1,
                  due_at = clock_timestamp() + interval '1 second' * 2 ^ least(failures, 9) WHERE id = ?""").param(event.id()).update();
            return false;
        }
    }

    private void post(Pending event) {
        String now = Long.toString(Instant.now().getEpochSecond());
        Reply reply = http.send(
                new Request.Builder()
                        .url(requireNonNull(settings.url()).strip())
                        .header("webhook-id", event.id().toString())
                        .header("webhook-timestamp", now)
                        .header("webhook-signature", settings.sign(event.id() + "." + now + "." + event.body()))
                        .post(RequestBody.create(
                                event.body().getBytes(UTF_8), okhttp3.MediaType.get("application/json"))),
                TIMEOUT);
        if (!reply.isSuccess()) {
            throw new DeviceUnavailable("The webhook answered " + reply.status());
        }
    }
}
