package dev.weft.service.perimeter;

import dev.weft.core.operation.Decision;
import dev.weft.platform.audit.AuditEntry;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.security.Actor;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A firewall admin's task, and the admin's decision once it is made. Flows trust only this row, never a process
 * variable.
 *
 * @param rulesHash the hash of the rule sheet that was decided on
 * @param openedAt when somebody first claimed, opened or downloaded the task
 */
public record Approval(
        UUID id,
        UUID operationId,
        UUID vpcId,
        String tenant,
        Kind kind,
        State state,
        List<UUID> subnetIds,
        RuleSheet sheet,
        Actor requestedBy,
        @Nullable String taskId,
        @Nullable String decidedBy,
        @Nullable Instant decidedAt,
        @Nullable String rulesHash,
        @Nullable String comment,
        @Nullable Instant escalatedAt,
        @Nullable Instant openedAt,
        Instant createdAt) {

    public enum Kind {
        OPEN,
        REMOVE
    }

    public enum State {
        PENDING,
        APPROVED,
        REJECTED,
        WITHDRAWN
    }

    /** Whether an admin has confirmed exactly this sheet. */
    boolean isConfirmed() {
        return state == State.APPROVED && sheet.hash().equals(rulesHash);
    }

    Approval requireConfirmed() {
        if (!isConfirmed()) {
            throw new IllegalStateException("No admin has confirmed approval " + id);
        }
        return this;
    }

    /** Whether an admin may have entered the task's rules on a manual firewall without confirming the task. */
    boolean mayHaveBeenEntered() {
        return kind == Kind.OPEN && sheet.firewall() == null && openedAt != null;
    }

    AuditEntry.Subject auditSubject() {
        return new AuditEntry.Subject(tenant, vpcId.toString(), operationId);
    }

    /**
     * Enforces the four-eyes rule, by refusing the person who requested the change, whether directly or through a
     * portal.
     */
    void requireMayDecide(Caller caller) {
        caller.require(Permission.DECIDE_APPROVALS);
        if (caller.isBehind(requestedBy)) {
            throw new Refusal(
                            Problem.SELF_APPROVAL,
                            "You asked for this change, so another firewall admin must decide it")
                    .concerning(tenant);
        }
    }

    void requireAcceptable(Caller caller, Decision decision) {
        requireMayDecide(caller);
        if (state == State.WITHDRAWN) {
            throw new Refusal(
                    Problem.WRONG_STATE,
                    "The approval is already WITHDRAWN. Remove what you entered of it, unless a new task asks for the same");
        }
        if (state != State.PENDING) {
            throw new Refusal(Problem.WRONG_STATE, "The approval is already " + state);
        }
        if (kind == Kind.REMOVE && !decision.approved()) {
            throw new Refusal(
                    Problem.WRONG_STATE,
                    "approved",
                    "a removal cannot be rejected; confirm it once the rules are gone");
        }
    }
}
