package dev.weft.service.offboarding;

import dev.weft.core.isolation.IsolationDomains;
import dev.weft.core.operation.Operation;
import dev.weft.core.operation.Operations;
import dev.weft.core.sync.SyncCommand;
import dev.weft.platform.audit.AuditTrail;
import dev.weft.platform.security.Actor;
import java.time.Duration;
import java.util.UUID;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** The steps of the flow that offboards a tenant. Each ensures a state, and so may run twice. */
@Service
@Transactional(propagation = Propagation.MANDATORY)
public class OffboardingSteps {

    /** A manual firewall's admin may take days. */
    private static final Duration DEADLINE = Duration.ofDays(30);

    private final Offboardings offboardings;
    private final IsolationDomains domains;
    private final AuditTrail audit;

    OffboardingSteps(Offboardings offboardings, IsolationDomains domains, AuditTrail audit) {
        this.offboardings = offboardings;
        this.domains = domains;
        this.audit = audit;
    }

    public SyncCommand removeResources(UUID id) {
        return new SyncCommand(OffboardingTarget.NAME, id, false).within(DEADLINE);
    }

    public SyncCommand confirmPartitionGone(UUID id) {
        return new SyncCommand(OffboardingTarget.NAME, id, true);
    }

    public void close(Operation operation) {
        domains.allocations().forEach(allocation -> allocation.release(operation.tenant()));
        writeRecord(operation);
    }

    /** The tenant has left. What the domains keep for it stays quarantined with all else, until the clean-up reaches the flow's last step. */
    @EventListener
    void onEnd(Operations.Ended ended) {
        Operation operation = ended.operation();
        if (operation.kind() == Operation.Kind.OFFBOARD_TENANT && operation.wasAbandoned()) {
            writeRecord(operation);
        }
    }

    private void writeRecord(Operation operation) {
        audit.done(
                Actor.WEFT,
                "tenant.close",
                operation.auditSubject(),
                offboardings.close(operation.resourceId()).toString());
    }
}
