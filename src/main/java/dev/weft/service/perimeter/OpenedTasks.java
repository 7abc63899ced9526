package dev.weft.service.perimeter;

import dev.weft.platform.audit.AuditTrail;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.security.Caller;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * Records that somebody has claimed, opened or downloaded a pending task, and so may enter its rules on the firewall.
 * The record is written before the task is read. A concurrent withdrawal therefore either finds the record, or the
 * reader sees that the task is withdrawn.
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

    /** Records that a task was opened in Tasklist. It does nothing if the task is not a pending approval. */
    public void openInTasklist(Caller caller, String taskId) {
        approvals.pendingTask(taskId).ifPresent(approval -> record(caller, approval));
    }

    /** Records a download of the file with the rules that the task adds and removes. */
    public Approval downloadRules(Caller caller, UUID id) {
        Approval approval = open(caller, id);
        if (approval.state() == Approval.State.WITHDRAWN) {
            throw new Refusal(Problem.WRONG_STATE, "The approval is WITHDRAWN, so none of it may be entered");
        }
        return approval;
    }

    /**
     * Records a download of the file with all of the VPC's rules. From then on, any change to those rules outdates the
     * task.
     */
    public Approval downloadTable(Caller caller, UUID id) {
        approvals.markTableDownloaded(approvals.get(caller, id).id());
        return open(caller, id);
    }

    /**
     * Records a download of the VPC's current table. It counts as opening the tasks that include a new hand-off,
     * because an admin starts on those by loading this table.
     */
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
