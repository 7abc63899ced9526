package dev.weft.border;

import dev.weft.fabric.Fabric;
import dev.weft.operation.Operation;
import dev.weft.operation.Operations;
import dev.weft.sync.Need;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** The steps of the flows that make and end a peering. Each ensures a state, and so may run twice. */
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

    public Need place(UUID id) {
        peerings.setStage(id, Peering.Extent.PLACED);
        return Fabric.FRONTEND.toHold(id);
    }

    public Need leakRoutes(UUID id) {
        peerings.setStage(id, Peering.Extent.ROUTED);
        return Fabric.FRONTEND.toHold(id);
    }

    public void markActive(UUID id) {
        peerings.setStatus(id, Peering.State.ACTIVE);
    }

    public Need withdrawRoutes(UUID id) {
        peerings.setStage(id, Peering.Extent.PLACED);
        return Fabric.FRONTEND.toDrop(id);
    }

    public Need retract(UUID id) {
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
