package dev.weft.core.operation.web;

import static java.util.Objects.requireNonNullElse;

import dev.weft.core.operation.DryRunService;
import dev.weft.core.operation.IdempotentCreationService;
import dev.weft.core.operation.IdempotentCreationService.Creation;
import dev.weft.core.operation.OperationService;
import dev.weft.core.operation.OperationSubmitter;
import dev.weft.core.operation.Reservation;
import dev.weft.platform.database.Json;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.security.Caller;
import jakarta.servlet.http.HttpServletRequest;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/**
 * Answers a change that reaches a device: 202 with its operation, or for a dry run 200 with what it would do. A change that only
 * creates a record honours its idempotency key here too.
 */
@Component
public class ChangeReplies {

    /** A burst would otherwise take every connection to the database, and leave none for the work that it starts. */
    private final Semaphore concurrentSubmissions = new Semaphore(10, true);

    private final OperationSubmitter submitter;
    private final IdempotentCreationService creations;
    private final OperationService operationService;
    private final DryRunService dryRuns;
    private final OperationReplies operations;
    private final HttpServletRequest request;

    ChangeReplies(
            OperationSubmitter submitter,
            IdempotentCreationService creations,
            OperationService operationService,
            DryRunService dryRuns,
            OperationReplies operations,
            HttpServletRequest request) {
        this.operationService = operationService;
        this.submitter = submitter;
        this.creations = creations;
        this.dryRuns = dryRuns;
        this.operations = operations;
        this.request = request;
    }

    public ResponseEntity<?> submit(Caller caller, @Nullable Record body, Function<UUID, Reservation> reserve) {
        if (isDryRun()) {
            return ResponseEntity.ok(dryRuns.of(caller, reserve));
        }
        OperationSubmitter.Submission submission = submission(caller, body);
        concurrentSubmissions.acquireUninterruptibly();
        try {
            return operations.accepted(caller, submitter.accept(submission, reserve));
        } finally {
            concurrentSubmissions.release();
        }
    }

    /** For a route that {@link CreatesResource} without reading a device. */
    public <T> T create(Caller caller, Record body, Creation<T> creation) {
        return creations.once(submission(caller, body), creation);
    }

    /** For a route that reads devices before it {@link CreatesResource}. */
    public <T> T createAfterReading(Caller caller, Record body, Creation<T> creation) {
        return creations.onceWithoutLock(submission(caller, body), creation);
    }

    private OperationSubmitter.Submission submission(Caller caller, @Nullable Record body) {
        String content = request.getMethod() + " " + request.getRequestURI() + " " + Json.writeOrNull(body);
        return new OperationSubmitter.Submission(caller, request.getHeader(StartsOperation.IDEMPOTENCY_KEY), content);
    }

    /** For a change that is its own idempotency key, and has been accepted by this request or an earlier one. */
    public ResponseEntity<?> accepted(Caller caller, UUID operationId) {
        return operations.accepted(caller, operationService.get(caller, operationId));
    }

    /** For a route on which some changes reach no device. Such a change is made at once, unless this is a dry run. */
    public ResponseEntity<?> atOnce(Supplier<ResponseEntity<?>> change) {
        return isDryRun() ? ResponseEntity.ok(dryRuns.ofNothing(change)) : change.get();
    }

    /** The dry run of a request that submits its operations itself. */
    public ResponseEntity<?> dryRun(Caller caller, Runnable change) {
        return ResponseEntity.ok(dryRuns.ofRequest(caller, change));
    }

    /** For a route whose dry run answers like the request itself. */
    public <T> T rolledBack(Supplier<T> change) {
        return dryRuns.resultOf(change);
    }

    public boolean isDryRun() {
        String value = requireNonNullElse(request.getParameter(StartsOperation.DRY_RUN), "false")
                .strip();
        if (!value.matches("(?i)true|false")) {
            throw new InvalidValue(StartsOperation.DRY_RUN, InvalidValue.quote(value) + " is neither true nor false");
        }
        return Boolean.parseBoolean(value);
    }
}
