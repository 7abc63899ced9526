package dev.weft.service.perimeter;

import dev.weft.core.operation.DryRunService;
import dev.weft.core.operation.Operation;
import dev.weft.core.operation.Rehearsal;
import dev.weft.core.operation.Reservation;
import dev.weft.core.sync.SyncCommand;
import dev.weft.domain.firewall.FirewallDriver;
import org.springframework.stereotype.Component;

/** A change of the perimeter for a dry run, as if it were approved, and the rules that go with a deletion. */
@Component
class PerimeterRehearsal implements Rehearsal {
    private final Perimeters perimeters;
    private final OpeningSteps openings;
    private final RemovalSteps removals;

    PerimeterRehearsal(Perimeters perimeters, OpeningSteps openings, RemovalSteps removals) {
        this.removals = removals;
        this.perimeters = perimeters;
        this.openings = openings;
    }

    @Override
    public void rehearse(Reservation reservation, Syncs syncs) {
        boolean deletes = RemovalSteps.isDeletion(reservation.kind());
        if (deletes || reservation.kind() == Operation.Kind.CHANGE_PERIMETER) {
            perimeters.lock(reservation.resourceId()).ifPresent(perimeter -> {
                if (deletes) {
                    removals.takeOver(perimeter, reservation.resourceId(), DryRunService.OPERATION);
                } else {
                    openings.stage(perimeter, DryRunService.OPERATION);
                }
                syncs.of(new SyncCommand(FirewallDriver.TARGET, perimeter.vpc().id(), false));
            });
        }
    }
}
