package dev.weft.service.instance;

import dev.weft.core.operation.CleanupService;
import dev.weft.core.operation.Operation;
import dev.weft.core.operation.Operations;
import dev.weft.platform.security.Actor;
import java.util.List;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Hands a blocked release or undo over to a clean-up, if a read has confirmed that the node has left its tenant's
 * networks. The tenant's operation then ends, and the clean-up keeps the node quarantined until it has been wiped.
 */
@Component
record NodeQuarantine(Instances instances, CleanupService cleanups) {

    @EventListener
    void onIncident(Operations.Blocking event) {
        Operation operation = event.operation();
        for (Instance instance : instances.holding(List.of(operation.resourceId()))) {
            if (instance.vpcId() == null && operation.id().equals(instance.operationId())) {
                cleanups.takeOver(operation.id(), Actor.WEFT, instance.node() + " is cut off, and could not be freed");
                if (operation.kind() == Operation.Kind.RELEASE_BARE_METAL) {
                    instances.retain(instance.id());
                }
            }
        }
    }
}
