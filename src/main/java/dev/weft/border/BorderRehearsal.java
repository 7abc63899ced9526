package dev.weft.border;

import dev.weft.operation.Rehearsal;
import dev.weft.operation.Reservation;
import dev.weft.sync.Need;
import java.util.UUID;
import java.util.stream.Stream;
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
    public Stream<Need> runSteps(Reservation reservation) {
        UUID id = reservation.resourceId();
        return switch (reservation.kind()) {
            case PEER_VPCS -> peerings.hasConsent(id) ? Stream.of(peerings.leakRoutes(id)) : Stream.empty();
            case UNPEER_VPCS -> Stream.of(peerings.retract(id));
            case CHANGE_BORDER -> Stream.of(borders.applyNext(id));
            default -> Stream.empty();
        };
    }
}
