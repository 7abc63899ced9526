package dev.weft.service.perimeter;

import static java.util.Objects.requireNonNull;

import dev.weft.core.operation.Decision;
import dev.weft.core.operation.HumanTasks;
import dev.weft.core.operation.Operation;
import dev.weft.core.operation.Operations;
import dev.weft.platform.audit.AuditTrail;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.security.Actor;
import dev.weft.platform.security.Caller;
import dev.weft.platform.site.Site;
import dev.weft.service.perimeter.PerimeterRule.Stage;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Opens, escalates, decides and withdraws the tasks of approvals. */
@Service
@Transactional
public class ApprovalService {

    private static final Logger LOG = LoggerFactory.getLogger(ApprovalService.class);

    private final Approvals approvals;
    private final Operations operations;
    private final HumanTasks tasks;
    private final AuditTrail audit;
    private final Perimeters perimeters;
    private final Site site;

    ApprovalService(
            Approvals approvals,
            Operations operations,
            HumanTasks tasks,
            AuditTrail audit,
            Perimeters perimeters,
            Site site) {
        this.perimeters = perimeters;
        this.site = site;
        this.approvals = approvals;
        this.operations = operations;
        this.tasks = tasks;
        this.audit = audit;
    }

    public Approval taskOpened(UUID operationId, String taskId) {
        Approval approval = approvals.latest(operationId);
        approvals.assignTask(approval.id(), taskId);
        operations.awaitApproval(operationId, true);
        return approval;
    }

    /** Refuses a claim by someone who may not decide the task. */
    public void taskClaimed(UUID operationId, Caller caller) {
        approvals.latest(operationId).requireMayDecide(caller);
    }

    /**
     * Decides a task through the REST API. This completes the engine's task as Tasklist does, so it leads to {@link
     * #taskCompleted}.
     */
    public Approval decide(Caller caller, UUID id, Decision decision) {
        operations.lock(approvals.get(caller, id).operationId());
        Approval approval = approvals.get(caller, id);
        requireAcceptable(approval, caller, decision);
        tasks.complete(requireNonNull(approval.taskId()), decision);
        return approvals.get(caller, id);
    }

    /** Stores an admin's decision. Decisions from Tasklist and from the REST API both arrive here. */
    public void taskCompleted(UUID operationId, String taskId, Caller caller, Decision decision) {
        operations.lock(operationId);
        Approval approval = approvals.latest(operationId);
        if (!taskId.equals(approval.taskId())) {
            throw new Refusal(Problem.WRONG_STATE, "The rules have changed, and a new task has replaced this one");
        }
        requireAcceptable(approval, caller, decision);
        approvals.decide(approval, caller.actor(), decision);
        operations.awaitApproval(operationId, false);
        record(
                caller.actor(),
                decision.approved() ? "approval.confirm" : "approval.reject",
                approval,
                "rules " + approval.sheet().hash() + (decision.comment() == null ? "" : ": " + decision.comment()));
    }

    /**
     * Checks the decision under the VPC's lock, so that the VPC's rules cannot change before the decision is stored.
     */
    private void requireAcceptable(Approval approval, Caller caller, Decision decision) {
        approval.requireAcceptable(caller, decision);
        Optional<VpcPerimeter> perimeter = perimeters.lock(approval.vpcId());
        if (decision.approved()
                && perimeter.filter(now -> isOutdated(approval, now)).isPresent()) {
            throw new Refusal(
                    Problem.WRONG_STATE,
                    "The VPC's rules have changed since this task was opened, and a new task replaces it");
        }
    }

    /**
     * A task is outdated when its own sheet would read differently now. Once its nftables file has been downloaded, any change to the
     * VPC's rules outdates it, because loading that file would undo the change.
     */
    boolean isOutdated(Approval approval, VpcPerimeter perimeter) {
        return approvals.hasBasisChanged(approval)
                && (approvals.wasTableDownloaded(approval)
                        || perimeter.movedBy(approval.operationId(), Stage.REQUESTED).stream()
                                .anyMatch(PerimeterRule::expired)
                        || !RuleSheet.toOpen(perimeter, approval.operationId(), site)
                                .hash()
                                .equals(approval.sheet().hash()));
    }

    /** Marks an overdue approval as escalated, and returns the ID of its task. */
    public String escalate(Operation operation) {
        Approval approval = approvals.latest(operation.id());
        approvals.escalate(approval.id());
        record(Actor.WEFT, "approval.escalate", approval, "unanswered since " + approval.createdAt());
        LOG.warn(
                "Approval {} for {} has been unanswered since {}",
                approval.id(),
                approval.sheet().vpc(),
                approval.createdAt());
        return requireNonNull(approval.taskId());
    }

    void withdraw(UUID operationId) {
        // Like a decision, this locks the VPC before the approval.
        approvals.pending(operationId).ifPresent(approval -> perimeters.lock(approval.vpcId()));
        approvals.withdraw(operationId).ifPresent(approval -> {
            if (approval.mayHaveBeenEntered()) {
                perimeters.markMaybeEntered(approval);
            }
            operations.awaitApproval(operationId, false);
            record(
                    Actor.WEFT,
                    "approval.withdraw",
                    approval,
                    approval.mayHaveBeenEntered() ? "it was opened, and may have been entered" : "no longer wanted");
        });
    }

    private void record(Actor actor, String action, Approval approval, String detail) {
        audit.done(
                actor,
                action,
                approval.auditSubject(),
                approval.kind() + " " + approval.sheet().vpc() + ", " + detail);
    }
}
