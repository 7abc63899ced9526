package dev.weft.service.peering;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.operation.Operation;
import dev.weft.core.operation.Operations;
import dev.weft.core.sync.SyncCommand;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** The steps of the flows that create and end a peering. Each step is idempotent. */
@Service
@Transactional(propagation = Propagation.MANDATORY)
public class PeeringSteps {
    private final Peerings peerings;
    private final Operations operations;

    PeeringSteps(Peerings peerings, Operations operations) {
        this.peerings = peerings;
        this.operations = operations;
    }

    public boolean hasConsent(UUID id) {
        return peerings.among(List.of(id)).stream()
                .anyMatch(peering -> peering.status().isBinding());
    }

    public void awaitConsent(Operation operation, boolean awaiting) {
        operations.awaitApproval(operation.id(), awaiting);
    }

    public void lapse(Operation operation) {
        operations.fallShort(operation.id(), "The owner of the other VPC has not consented within 7 days");
        markFailed(operation.resourceId());
    }

    public SyncCommand place(UUID id) {
        peerings.setStage(id, Peering.Extent.PLACED);
        return Fabric.FRONTEND.toHold(id);
    }

    public SyncCommand leakRoutes(UUID id) {
        peerings.setStage(id, Peering.Extent.ROUTED);
        return Fabric.FRONTEND.toHold(id);
    }

    public void markActive(UUID id) {
        peerings.setStatus(id, Peering.State.ACTIVE);
    }

    public SyncCommand withdrawRoutes(UUID id) {
        peerings.setStage(id, Peering.Extent.PLACED);
        return Fabric.FRONTEND.toDrop(id);
    }

    public SyncCommand retract(UUID id) {
        peerings.setStage(id, Peering.Extent.ABSENT);
        return Fabric.FRONTEND.toDrop(id);
    }

    public void markFailed(UUID id) {
        peerings.setStatus(id, Peering.State.FAILED);
    }

    public void forget(UUID id) {
        peerings.delete(id);
    }
}
