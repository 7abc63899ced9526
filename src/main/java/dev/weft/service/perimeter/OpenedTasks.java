package dev.weft.service.perimeter;

import dev.weft.platform.audit.AuditTrail;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.security.Caller;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * Records that somebody has claimed, opened or downloaded an open task, and so may enter its rules. The record is made before the
 * task is read, so a withdrawal either finds the record or is visible to the reader.
 */
@Service
@Transactional
public class OpenedTasks {
    private final Approvals approvals;
    private final AuditTrail audit;

    OpenedTasks(Approvals approvals, AuditTrail audit) {
        this.approvals = approvals;
        this.audit = audit;
    }

    public Approval open(Caller caller, UUID id) {
        record(caller, approvals.get(caller, id));
        return approvals.get(caller, id);
    }

    /** Does nothing for a task of the engine that is no open approval. */
    public void openInTasklist(Caller caller, String taskId) {
        approvals.pendingTask(taskId).ifPresent(approval -> record(caller, approval));
    }

    /** For the file with the rules that the task adds and removes. */
    public Approval downloadRules(Caller caller, UUID id) {
        Approval approval = open(caller, id);
        if (approval.state() == Approval.State.WITHDRAWN) {
            throw new Refusal(Problem.WRONG_STATE, "The approval is WITHDRAWN, so none of it may be entered");
        }
        return approval;
    }

    /** For the file with all of the VPC's rules, which any change to them outdates. */
    public Approval downloadTable(Caller caller, UUID id) {
        approvals.markTableDownloaded(approvals.get(caller, id).id());
        return open(caller, id);
    }

    /** The VPC's present table is the first thing that an admin loads to enter a new hand-off. */
    public void downloadPresentTable(Caller caller, UUID vpcId) {
        approvals.pendingOpenings(vpcId).stream()
                .filter(approval -> approval.sheet().includesHandoff())
                .forEach(approval -> record(caller, approval));
    }

    private void record(Caller caller, Approval approval) {
        if (approvals.markOpened(approval.id())) {
            audit.done(
                    caller.actor(),
                    "approval.open",
                    approval.auditSubject(),
                    approval.kind() + " " + approval.sheet().vpc());
        }
    }
}
