package dev.weft.offboarding;

import dev.weft.access.Actor;
import dev.weft.access.AuditTrail;
import dev.weft.infiniband.Partitions;
import dev.weft.operation.Operation;
import dev.weft.operation.OperationDesk;
import dev.weft.operation.Operations;
import dev.weft.sync.Need;
import java.time.Duration;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Each step starts the ordinary operations for what is left, as parts of this one, and waits for them. So it may run twice. */
@Service
@Transactional(propagation = Propagation.MANDATORY)
public class OffboardingSteps {
    /** A manual firewall's admin may take days. */
    private static final Duration DEADLINE = Duration.ofDays(30);

    private final Offboardings offboardings;
    private final Operations operations;
    private final OperationDesk desk;
    private final Teardown teardown;
    private final Partitions partitions;
    private final AuditTrail audit;

    OffboardingSteps(
            Offboardings offboardings,
            Operations operations,
            OperationDesk desk,
            Teardown teardown,
            Partitions partitions,
            AuditTrail audit) {
        this.offboardings = offboardings;
        this.operations = operations;
        this.desk = desk;
        this.teardown = teardown;
        this.partitions = partitions;
        this.audit = audit;
    }

    public Need stopRequests(Operation operation) {
        operations.all(offboardings.openOperations(offboardings.get(operation.resourceId()))).stream()
                .filter(open -> open.parentId() == null)
                .forEach(open -> desk.cancelPart(open.id()));
        return parts(operation);
    }

    public Need closeWaysIn(Operation operation) {
        teardown.removeRules(operation);
        teardown.endPeerings(operation);
        return parts(operation);
    }

    public Need releaseServers(Operation operation) {
        teardown.releaseServers(operation);
        return parts(operation);
    }

    public Need removeNetworks(Operation operation) {
        teardown.deleteVpcs(operation);
        return parts(operation);
    }

    public Need confirmPartitionGone(UUID id) {
        return new Need(Leftovers.NAME, id, true);
    }

    public void close(Operation operation) {
        partitions.giveBack(operation.tenant());
        audit.done(
                Actor.WEFT,
                "tenant.close",
                operation.auditSubject(),
                offboardings.close(operation.resourceId()).toString());
    }

    private static Need parts(Operation operation) {
        return new Need(Leftovers.NAME, operation.resourceId(), false).within(DEADLINE);
    }
}
