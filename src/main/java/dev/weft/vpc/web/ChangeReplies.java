package dev.weft.vpc.web;

import static java.util.Objects.requireNonNullElse;

import dev.weft.access.Caller;
import dev.weft.net.InvalidValue;
import dev.weft.operation.Intake;
import dev.weft.operation.Reservation;
import dev.weft.operation.web.OperationReplies;
import dev.weft.operation.web.StartsOperation;
import dev.weft.store.Json;
import dev.weft.vpc.DryRuns;
import jakarta.servlet.http.HttpServletRequest;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Answers a change that reaches a device: 202 with its operation, or for a dry run 200 with what it would do. */
@Component
class ChangeReplies {

    private final Intake intake;
    private final DryRuns dryRuns;
    private final OperationReplies operations;
    private final HttpServletRequest request;

    ChangeReplies(Intake intake, DryRuns dryRuns, OperationReplies operations, HttpServletRequest request) {
        this.intake = intake;
        this.dryRuns = dryRuns;
        this.operations = operations;
        this.request = request;
    }

    ResponseEntity<?> submit(Caller caller, @Nullable Record body, Function<UUID, Reservation> reserve) {
        if (isDryRun()) {
            return ResponseEntity.ok(dryRuns.of(caller, reserve));
        }
        String content = request.getMethod() + " " + request.getRequestURI() + " " + Json.writeOrNull(body);
        Intake.Submission submission =
                new Intake.Submission(caller, request.getHeader(StartsOperation.IDEMPOTENCY_KEY), content);
        return operations.accepted(caller, intake.accept(submission, reserve));
    }

    private boolean isDryRun() {
        String value = requireNonNullElse(request.getParameter(StartsOperation.DRY_RUN), "false")
                .strip();
        if (!value.matches("(?i)true|false")) {
            throw new InvalidValue(StartsOperation.DRY_RUN, InvalidValue.quote(value) + " is neither true nor false");
        }
        return Boolean.parseBoolean(value);
    }
}
