package dev.weft.core.sync;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.weft.platform.database.Row;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * The queue. A request is QUEUED, then APPLIED, and goes back and forth between the two until it is answered as DONE,
 * REFUSED or FAULTED. A fault that has become an incident leaves it BLOCKED until somebody retries.
 */
@Repository
public class SyncRequests {
    /** Begins the waiter of a request for which no step waits. */
    public static final String IN_PASSING = "in-passing-";

    private static final Row.Reader<SyncRequest> REQUEST = row -> new SyncRequest(
            row.number("generation"),
            row.id("subject"),
            row.flag("removal"),
            row.text("correlation_id"),
            Set.copyOf(row.texts("written")),
            row.integer("faults"),
            row.text("last_seen"));

    private static final Row.Reader<SyncResult> ANSWER = row -> new SyncResult(
            row.number("generation"),
            row.id("operation_id"),
            row.text("waiter"),
            row.constant("phase", SyncResult.Verdict.class),
            row.text("last_seen"));

    private final JdbcClient db;
    private final SyncSettings settings;

    SyncRequests(JdbcClient db, SyncSettings settings) {
        this.db = db;
        this.settings = settings;
    }

    @Transactional(propagation = Propagation.MANDATORY)
    public void add(SyncCommand command, UUID operationId, String waiter, String correlationId) {
        db.sql("""
                INSERT INTO sync_request (target, subject, removal, operation_id, waiter, correlation_id, patience, deadline)
                VALUES (?, ?, ?, ?, ?, ?, ?::interval, now() + ?::interval)""")
                .params(command.target(), command.subject(), command.removal(), operationId, waiter, correlationId)
                .param(command.deadline() == null ? null : command.deadline().toString())
                .param(requireNonNullElse(command.deadline(), settings.deadline())
                        .toString())
                .update();
    }

    /** Queues a blocked request afresh, and returns its target. */
    public Optional<String> retry(String waiter) {
        return db.sql("""
                UPDATE sync_request
                SET phase = 'QUEUED', written = '{}', faults = 0, not_before = '-infinity', deadline = now() + coalesce(patience, ?::interval)
                WHERE waiter = ? AND phase = 'BLOCKED' RETURNING target""")
                .params(settings.deadline().toString(), waiter)
                .query(String.class)
                .optional();
    }

    /** The waiters of the failed requests for which no step waits, and which therefore have no incident to retry. */
    public List<String> blockedInPassing() {
        return db.sql(
                        "SELECT waiter FROM sync_request WHERE phase = 'BLOCKED' AND starts_with(waiter, ?) ORDER BY generation")
                .param(IN_PASSING)
                .query(String.class)
                .list();
    }

    /** Drops what an operation has asked for, answered or not. */
    public void withdraw(UUID operationId) {
        db.sql("DELETE FROM sync_request WHERE operation_id = ?")
                .param(operationId)
                .update();
    }

    /** What each of these operations' steps last met, where one waits for a target. */
    public Map<UUID, String> lastSeen(Collection<UUID> operations) {
        Row.Reader<Map.Entry<UUID, String>> seen =
                row -> Map.entry(row.id("operation_id"), row.text("target") + ": " + row.text("last_seen"));
        return operations.isEmpty()
                ? Map.of()
                : db
                        .sql(
                                "SELECT * FROM sync_request WHERE operation_id = ANY(?) AND (applied_at IS NULL OR last_seen <> 'no pass has reached the device')")
                        .param(operations.toArray(UUID[]::new))
                        .query(seen)
                        .list()
                        .stream()
                        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (one, other) -> one));
    }

    /** The target of the request for which a step is waiting. */
    public String targetOf(String waiter) {
        return db.sql("SELECT target FROM sync_request WHERE waiter = ?")
                .param(waiter)
                .query(String.class)
                .single();
    }

    public List<SyncResult> answers(String target) {
        return db.sql("""
                SELECT * FROM sync_request WHERE target = ? AND phase IN ('DONE', 'REFUSED', 'FAULTED')
                ORDER BY generation""").param(target).query(ANSWER).list();
    }

    /** Takes an answer out of the queue. False if it was withdrawn or delivered meanwhile. */
    public boolean consume(SyncResult result) {
        return db.sql("DELETE FROM sync_request WHERE generation = ? AND phase = ?")
                        .params(result.generation(), result.verdict().name())
                        .update()
                == 1;
    }

    /** Keeps a request until somebody retries it. False if it was withdrawn or delivered meanwhile. */
    public boolean block(SyncResult result) {
        return db.sql("UPDATE sync_request SET phase = 'BLOCKED' WHERE generation = ? AND phase = ?")
                        .params(result.generation(), result.verdict().name())
                        .update()
                == 1;
    }

    /** Answers every request that is past its deadline, whether or not its sync is alive. */
    public void expire() {
        db.sql("""
                UPDATE sync_request SET phase = CASE WHEN patience IS NULL THEN 'FAULTED' ELSE 'REFUSED' END,
                    last_seen = 'Not done by the deadline. Last seen: ' || last_seen
                WHERE generation IN (
                  SELECT generation FROM sync_request WHERE phase IN ('QUEUED', 'APPLIED') AND deadline < now()
                  FOR UPDATE SKIP LOCKED)""").update();
    }

    /** The requests to send now: none while a recent deploy is running or a batch is still gathering. */
    List<SyncRequest> due(SyncTarget target) {
        return db.sql("""
                SELECT * FROM sync_request WHERE target = :target AND phase = 'QUEUED' AND not_before <= now()
                  AND EXISTS (SELECT FROM sync_request WHERE target = :target AND phase = 'QUEUED'
                    AND queued_at <= clock_timestamp() - :gather::interval)
                  AND NOT EXISTS (SELECT FROM sync_request WHERE target = :target AND phase = 'APPLIED' AND :shares AND applied_at > now() - :patience::interval)
                ORDER BY generation""")
                .param("target", target.name())
                .param("gather", target.gatherTime().toString())
                .param("shares", target.sharesDeploys())
                .param("patience", settings.deployPatience().toString())
                .query(REQUEST)
                .list();
    }

    List<SyncRequest> applied(String target) {
        return db.sql("SELECT * FROM sync_request WHERE target = ? AND phase = 'APPLIED' ORDER BY generation")
                .param(target)
                .query(REQUEST)
                .list();
    }

    boolean anyOpen(String target) {
        return db.sql("SELECT EXISTS (SELECT FROM sync_request WHERE target = ? AND phase <> 'BLOCKED')")
                .param(target)
                .query(Boolean.class)
                .single();
    }

    void record(SyncRequest request, Progress progress) {
        if (progress instanceof Progress.Sent sent) {
            Object changes = sent.changes().toArray(String[]::new);
            set(request, "phase = 'APPLIED', applied_at = now(), written = written || ?::text[]", changes);
        } else if (progress instanceof Progress.Underway underway) {
            if (!underway.lastSeen().equals(request.lastSeen())) {
                set(request, "last_seen = ?", underway.lastSeen());
            }
        } else if (progress instanceof Progress.MoreToSend) {
            postpone(request, Duration.ZERO);
        } else if (progress instanceof Progress.Later later) {
            set(
                    request,
                    "phase = 'QUEUED', last_seen = ?, not_before = now() + ?::interval",
                    later.obstacle(),
                    settings.backoff().toString());
        } else if (progress instanceof Progress.Refused refused) {
            set(request, "phase = 'REFUSED', last_seen = ?", refused.reason());
        } else if (progress instanceof Progress.Stopped stopped) {
            set(request, "phase = 'FAULTED', last_seen = ?", stopped.reason());
        } else if (progress instanceof Progress.Faulted faulted) {
            set(
                    request,
                    "phase = ?, last_seen = ?, written = '{}', faults = faults + 1, not_before = now() + ?::interval",
                    request.faults() < settings.retries() ? "QUEUED" : "FAULTED",
                    faulted.reason(),
                    settings.pauseAfter(request.faults()).toString());
        } else {
            set(request, "phase = 'DONE'");
        }
    }

    /** The time for which a request is held back does not count towards its deadline. */
    void hold(SyncRequest request, String reason) {
        set(
                request,
                "last_seen = ?, not_before = now() + ?::interval, deadline = now() + ?::interval + coalesce(patience, ?::interval)",
                reason,
                settings.backoff().toString(),
                settings.backoff().toString(),
                settings.deadline().toString());
    }

    void postpone(SyncRequest request, Duration pause) {
        set(request, "phase = 'QUEUED', not_before = now() + ?::interval", pause.toString());
    }

    private void set(SyncRequest request, String assignments, Object... values) {
        db.sql("UPDATE sync_request SET " + assignments + " WHERE generation = ? AND phase IN ('QUEUED', 'APPLIED')")
                .params(values)
                .param(request.generation())
                .update();
    }
}
