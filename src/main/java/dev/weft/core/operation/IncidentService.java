package dev.weft.core.operation;

import dev.weft.platform.audit.AuditEntry;
import dev.weft.platform.audit.AuditTrail;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * Handles incidents in the ways that apply to every step of every model: abandoning an operation, and retrying the
 * operations that it waits for.
 */
@Service
@Transactional
public class IncidentService {

    private static final int LONGEST_REASON = 1000;
    private static final String ABANDONED =
            "The provider has given up waiting for a device. What could not be removed is quarantined until it can be";

    /** @param reason why the device is not expected back, for the audit trail */
    public record Abandonment(String reason) {

        public Abandonment {
            if (InvalidValue.required(reason, "reason").isBlank() || reason.length() > LONGEST_REASON) {
                throw new InvalidValue("reason", "give a reason of at most " + LONGEST_REASON + " characters");
            }
        }
    }

    private final Operations operations;
    private final CleanupService cleanups;
    private final FlowEngine flows;
    private final List<OperationDependencies> dependencies;
    private final AuditTrail audit;

    IncidentService(
            Operations operations,
            CleanupService cleanups,
            FlowEngine flows,
            List<OperationDependencies> dependencies,
            AuditTrail audit) {
        this.operations = operations;
        this.cleanups = cleanups;
        this.flows = flows;
        this.dependencies = dependencies;
        this.audit = audit;
    }

    /**
     * Ends a blocked operation. It is cancelled if its current step allows that, and a clean-up takes over whatever is
     * left to remove.
     */
    public Operation abandon(Caller caller, UUID id, Abandonment request) {
        caller.require(Permission.MAINTAIN_NODES);
        if (operations.get(id).isCleanup()) {
            throw new Refusal(
                    Problem.WRONG_STATE,
                    "A clean-up cannot be abandoned, and ends only when a read confirms the removal; "
                            + "bring the device back or replace it, and retry");
        }
        Operation operation = operations.lock(id);
        if (operation.state() != Operation.State.BLOCKED) {
            throw new Refusal(
                    Problem.WRONG_STATE,
                    "Only a BLOCKED operation can be abandoned, and this one is " + operation.state());
        }
        abandon(caller, operation, request.reason());
        return operations.get(id);
    }

    private void abandon(Caller caller, Operation operation, String reason) {
        UUID id = operation.id();
        audit.record(
                caller.actor(), "operation.abandon", AuditEntry.Outcome.ACCEPTED, operation.auditSubject(), reason);
        for (Operation awaited : blockedFor(operation)) {
            if (awaited.tenant().equals(operation.tenant())) {
                // Read it again: an earlier operation in this loop may also wait for it, and have abandoned it already.
                Operation part = operations.lock(awaited.id());
                if (part.state() == Operation.State.BLOCKED) {
                    abandon(caller, part, reason);
                }
            }
        }
        if (flows.canInterrupt(operation)) {
            operations.markCancelled(id);
            flows.interrupt(operation);
        }
        operations.fallShort(id, ABANDONED);
        cleanups.takeOver(id, caller.actor(), reason);
    }

    /**
     * Retries the blocked operations that this flow waits for. Each of those then retries the ones that it waits for.
     */
    public void retryAwaitedBy(UUID flowId) {
        blockedFor(operations.get(flowId)).forEach(awaited -> flows.retry(operations.lock(awaited.flowId())));
    }

    private List<Operation> blockedFor(Operation operation) {
        return dependencies.stream()
                .flatMap(feature -> feature.awaitedBy(operation).stream())
                .filter(awaited -> awaited.state() == Operation.State.BLOCKED)
                .toList();
    }
}
