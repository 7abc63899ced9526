package dev.weft.core.operation;

import static java.util.Objects.requireNonNull;

import dev.weft.platform.database.AdvisoryLocks;
import dev.weft.platform.database.Row;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Provides idempotency for requests that create a resource without starting an operation. It remembers for a day what
 * each key has created, and returns that resource to a retry.
 */
@Repository
public class IdempotentCreationService {

    /**
     * How to create a resource, and how to find it again for a retry.
     *
     * @param identify returns the ID by which {@code read} finds the created resource
     * @param read throws a refusal if the resource has since been deleted, so that a late retry does not create it
     *     again
     */
    public record Creation<T>(Supplier<T> create, Function<T, String> identify, Function<String, T> read) {}

    private final JdbcClient db;
    private final TransactionTemplate transactions;

    IdempotentCreationService(JdbcClient db, TransactionTemplate transactions) {
        this.db = db;
        this.transactions = transactions;
    }

    /** Creates the resource at most once for each key. A retry that arrives during the first attempt waits for it. */
    public <T> T once(OperationSubmitter.Submission submission, Creation<T> creation) {
        return requireNonNull(transactions.execute(transaction -> {
            keyOf(submission).ifPresent(key -> AdvisoryLocks.take(db, key.value()));
            return onceWithoutLock(submission, creation);
        }));
    }

    /**
     * Like {@link #once}, but for a creation that reads devices, which must not happen inside a transaction. The key is
     * not locked, so the creation itself must refuse a duplicate.
     */
    public <T> T onceWithoutLock(OperationSubmitter.Submission submission, Creation<T> creation) {
        Optional<IdempotencyStore.Key> key = keyOf(submission);
        return key.flatMap(this::createdWith).map(creation.read()).orElseGet(() -> {
            T created = creation.create().get();
            key.ifPresent(its -> remember(its, creation.identify().apply(created)));
            return created;
        });
    }

    private static Optional<IdempotencyStore.Key> keyOf(OperationSubmitter.Submission submission) {
        return Optional.ofNullable(submission.idempotencyKey())
                .map(chosen -> IdempotencyStore.Key.of(submission.caller(), chosen, submission.content()));
    }

    private Optional<String> createdWith(IdempotencyStore.Key key) {
        Row.Reader<String> ofTheSameRequest = row -> {
            key.requireSameRequest(row.text("request_digest"));
            return row.text("created");
        };
        return db.sql("SELECT * FROM creation WHERE idempotency_key = ?")
                .param(key.value())
                .query(ofTheSameRequest)
                .optional();
    }

    private void remember(IdempotencyStore.Key key, String created) {
        db.sql(
                        "INSERT INTO creation (idempotency_key, request_digest, created) VALUES (?, ?, ?) ON CONFLICT DO NOTHING")
                .params(key.value(), key.content(), created)
                .update();
    }

    @Scheduled(fixedDelay = 1, initialDelay = 1, timeUnit = TimeUnit.MINUTES)
    void forgetOld() {
        db.sql("DELETE FROM creation WHERE created_at < now() - interval '1 day'")
                .update();
    }
}
