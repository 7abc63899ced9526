package dev.weft.operation;

import dev.weft.access.Actor;
import dev.weft.access.AuditEntry;
import dev.weft.access.AuditTrail;
import dev.weft.access.Caller;
import dev.weft.access.RateLimits;
import dev.weft.api.Correlation;
import dev.weft.api.Digest;
import dev.weft.api.Problem;
import dev.weft.api.Refusal;
import dev.weft.store.Row;
import dev.weft.sync.SyncSettings;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Accepts a request in one transaction: validate and reserve, audit, start the flow. */
@Service
public class Intake {

    private static final int MAX_KEY_LENGTH = 255;

    /**
     * One sending of a request.
     *
     * @param content everything that tells this request from another: route and body
     */
    public record Submission(Caller caller, @Nullable String idempotencyKey, String content) {}

    /** Published inside the transaction that accepts a caller's request, so a listener's refusal undoes it. */
    public record Accepting(Reservation reservation) {}

    private final JdbcClient db;
    private final Operations operations;
    private final AuditTrail audit;
    private final Flows flows;
    private final RateLimits limits;
    private final SyncSettings sync;
    private final ApplicationEventPublisher events;

    Intake(
            JdbcClient db,
            Operations operations,
            AuditTrail audit,
            Flows flows,
            RateLimits limits,
            SyncSettings sync,
            ApplicationEventPublisher events) {
        this.sync = sync;
        this.events = events;
        this.limits = limits;
        this.db = db;
        this.operations = operations;
        this.audit = audit;
        this.flows = flows;
    }

    /** @param reserve is given the new operation's ID, and throws a {@link Refusal} to turn the request down */
    @Transactional
    public Operation accept(Submission submission, Function<UUID, Reservation> reserve) {
        if (sync.readOnly()) {
            throw new Refusal(Problem.WRONG_STATE, "The network takes no changes just now")
                    .forProvider("Weft writes to no device while weft.sync.read-only is set");
        }
        String key = scopedKey(submission);
        String digest = Digest.of(submission.content());
        if (key != null) {
            Optional<Operation> first = firstWith(key, digest);
            if (first.isPresent()) {
                return first.get();
            }
        }
        Function<UUID, Reservation> withinLimit = reserve.andThen(reserved -> {
            // A tenant's own token has been counted at the door. Only now is it known for whom a portal asks.
            if (submission.caller().ownTenant().isEmpty()) {
                limits.admit(reserved.tenant());
            }
            events.publishEvent(new Accepting(reserved));
            return reserved;
        });
        return start(submission.caller().actor(), withinLimit, null, key, digest);
    }

    /** Starts what nobody has asked for, such as the removal of an expired rule. */
    @Transactional
    public Operation acceptOwn(Function<UUID, Reservation> reserve) {
        return start(Actor.WEFT, reserve, null, null, null);
    }

    /** Starts a part of a larger operation, in the name of whoever asked for that. */
    @Transactional
    public Operation acceptPartOf(Operation parent, Function<UUID, Reservation> reserve) {
        return start(parent.requester(), reserve, parent.id(), null, null);
    }

    private Operation start(
            Actor requester,
            Function<UUID, Reservation> reserve,
            @Nullable UUID parent,
            @Nullable String key,
            @Nullable String digest) {
        UUID id = UUID.randomUUID();
        Reservation reserved = reserve.apply(id);
        Operation operation = db.sql("""
                INSERT INTO operation (id, kind, resource_id, tenant, project, requested_by, on_behalf_of,
                                       correlation_id, idempotency_key, request_digest, parent_id)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING *""")
                .params(id, reserved.kind().name(), reserved.resourceId(), reserved.tenant(), reserved.project())
                .params(requester.subject(), requester.onBehalfOf(), Correlation.current(), key, digest, parent)
                .query(Operations.OPERATION)
                .single();
        audit.record(
                requester,
                reserved.kind().action(),
                AuditEntry.Outcome.ACCEPTED,
                operation.auditSubject(),
                reserved.summary());
        operations.runsAs(id, flows.start(operation));
        return operations.get(id);
    }

    /** Two callers may choose the same key, and must not get each other's operation. */
    private static @Nullable String scopedKey(Submission submission) {
        String key = submission.idempotencyKey();
        if (key == null) {
            return null;
        }
        if (key.isBlank() || key.length() > MAX_KEY_LENGTH) {
            throw new Refusal(
                    Problem.INVALID_VALUE, "Idempotency-Key", "a key is 1 to " + MAX_KEY_LENGTH + " characters");
        }
        Caller caller = submission.caller();
        return Digest.of(caller.actor().subject() + '\n' + caller.tenant() + '\n' + key.strip());
    }

    private Optional<Operation> firstWith(String key, String digest) {
        // A repeat that arrives while the first is still being accepted waits here for it.
        db.sql("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))")
                .param(key)
                .query()
                .singleRow();
        Row.Reader<Operation> sameRequest = row -> {
            if (!row.text("request_digest").equals(digest)) {
                throw new Refusal(
                        Problem.IDEMPOTENCY_KEY_REUSED,
                        "Idempotency-Key",
                        "this key was used for a different request; choose a new key");
            }
            return Operations.OPERATION.read(row);
        };
        return db.sql("SELECT * FROM operation WHERE idempotency_key = ?")
                .param(key)
                .query(sameRequest)
                .optional();
    }
}
