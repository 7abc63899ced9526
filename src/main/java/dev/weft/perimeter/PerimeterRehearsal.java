package dev.weft.perimeter;

import dev.weft.operation.DryRuns;
import dev.weft.operation.Operation;
import dev.weft.operation.Rehearsal;
import dev.weft.operation.Reservation;
import dev.weft.sync.Need;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** A change of the perimeter for a dry run, as if it were approved. */
@Component
class PerimeterRehearsal implements Rehearsal {
    private final Perimeters perimeters;
    private final OpeningSteps openings;

    PerimeterRehearsal(Perimeters perimeters, OpeningSteps openings) {
        this.perimeters = perimeters;
        this.openings = openings;
    }

    @Override
    public Stream<Need> runSteps(Reservation reservation) {
        if (reservation.kind() != Operation.Kind.CHANGE_PERIMETER) {
            return Stream.empty();
        }
        perimeters.lock(reservation.resourceId()).ifPresent(perimeter -> openings.stage(perimeter, DryRuns.OPERATION));
        return Stream.of(new Need(FirewallTarget.NAME, reservation.resourceId(), false));
    }
}
