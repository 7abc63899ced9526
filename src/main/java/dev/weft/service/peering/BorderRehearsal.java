package dev.weft.service.peering;

import dev.weft.core.operation.Rehearsal;
import dev.weft.core.operation.Reservation;
import dev.weft.core.sync.SyncCommand;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** The device steps of the flows of peerings and borders, for a dry run. */
@Component
class BorderRehearsal implements Rehearsal {
    private final PeeringSteps peerings;
    private final Borders borders;

    BorderRehearsal(PeeringSteps peerings, Borders borders) {
        this.peerings = peerings;
        this.borders = borders;
    }

    /** Without consent a peering lists nothing, since its changes would show the other VPC. */
    @Override
    public void rehearse(Reservation reservation, Syncs syncs) {
        UUID id = reservation.resourceId();
        List<Function<UUID, SyncCommand>> steps =
                switch (reservation.kind()) {
                    case PEER_VPCS ->
                        peerings.hasConsent(id) ? List.of(peerings::place, peerings::leakRoutes) : List.of();
                    case UNPEER_VPCS -> List.of(peerings::withdrawRoutes, peerings::retract);
                    case CHANGE_BORDER -> List.of(borders::applyNext);
                    default -> List.of();
                };
        steps.forEach(step -> syncs.of(step.apply(id)));
    }
}
