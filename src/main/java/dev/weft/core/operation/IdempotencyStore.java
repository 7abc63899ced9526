package dev.weft.core.operation;

import dev.weft.platform.database.AdvisoryLocks;
import dev.weft.platform.database.Row;
import dev.weft.platform.http.Digest;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.limits.HistoryBudget;
import dev.weft.platform.limits.RateLimits;
import dev.weft.platform.security.Caller;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Repository;

/**
 * Makes sure that all attempts of a request with the same idempotency key get the same response. Conflicts (409) are
 * stored too, because the first attempt may be stuck in a paused Weft instance while its retry is refused, and it must
 * not be accepted when that instance resumes.
 */
@Repository
class IdempotencyStore {
    private static final String HEADER = "Idempotency-Key";
    private static final int MAX_KEY_LENGTH = 255;

    /** @param content the digest of the request's route and body */
    record Key(String value, String content) {
        /**
         * Includes the caller in the key, because two callers may choose the same one and must not get each other's
         * operation.
         */
        static Key of(Caller caller, String chosen, String content) {
            if (chosen.isBlank() || chosen.length() > MAX_KEY_LENGTH) {
                throw new Refusal(Problem.INVALID_VALUE, HEADER, "a key is 1 to " + MAX_KEY_LENGTH + " characters");
            }
            return new Key(
                    Digest.of(caller.actor().subject() + '\n' + caller.tenant() + '\n' + chosen.strip()),
                    Digest.of(content));
        }

        void requireSameRequest(String earlierContent) {
            if (!earlierContent.equals(content)) {
                throw new Refusal(
                        Problem.IDEMPOTENCY_KEY_REUSED,
                        HEADER,
                        "this key was used for a different request; choose a new key");
            }
        }
    }

    private static final Row.Reader<Refusal> REFUSAL = row -> {
        Refusal refusal = new Refusal(
                row.constant("problem", Problem.class),
                row.textOrNull("field"),
                row.text("detail") + " (the first answer to this " + HEADER + "; choose a new key to try again)");
        String tenant = row.textOrNull("tenant");
        return tenant == null ? refusal : refusal.concerning(tenant);
    };

    private final JdbcClient db;

    private final RateLimits limits;

    IdempotencyStore(JdbcClient db, RateLimits limits) {
        this.db = db;
        this.limits = limits;
    }

    /**
     * Returns the operation that an earlier attempt with this key has started. The key stays locked until the
     * transaction ends, so a retry that arrives while the first attempt is still being accepted waits here for it.
     *
     * @throws Refusal if an earlier attempt was refused, with the same refusal
     */
    Optional<Operation> firstWith(Key key) {
        AdvisoryLocks.take(db, key.value());
        Optional<Refusal> refused = db.sql(
                        "SELECT * FROM refused_request WHERE idempotency_key = ? AND request_digest = ?")
                .params(key.value(), key.content())
                .query(REFUSAL)
                .optional();
        if (refused.isPresent()) {
            throw refused.get();
        }
        Row.Reader<Operation> sameRequest = row -> {
            key.requireSameRequest(row.text("request_digest"));
            return Operations.OPERATION.read(row);
        };
        return db.sql("SELECT * FROM operation WHERE idempotency_key = ?")
                .param(key.value())
                .query(sameRequest)
                .optional();
    }

    /**
     * Stores the refusal as the response for this key. If another attempt has been accepted in the meantime, it stores
     * nothing and returns that attempt's operation.
     */
    Optional<Operation> settle(Key key, Refusal refusal) {
        Optional<Operation> first = firstWith(key);
        if (first.isEmpty()) {
            db.sql("""
                    INSERT INTO refused_request (idempotency_key, request_digest, problem, field, detail, tenant)
                    VALUES (?, ?, ?, ?, ?, ?)""")
                    .params(key.value(), key.content(), refusal.problem().name())
                    .params(refusal.field(), refusal.detail(false), refusal.tenant())
                    .update();
            if (refusal.tenant() != null) {
                limits.countStored(
                        HistoryBudget.CHANGES,
                        refusal.tenant(),
                        refusal.detail(false).length());
            }
        }
        return first;
    }

    @Scheduled(fixedDelay = 1, initialDelay = 1, timeUnit = TimeUnit.MINUTES)
    void forgetOldRefusals() {
        db.sql("DELETE FROM refused_request WHERE refused_at < now() - interval '1 hour'")
                .update();
    }
}
