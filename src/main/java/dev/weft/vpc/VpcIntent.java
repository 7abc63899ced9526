package dev.weft.vpc;

import dev.weft.fabric.Fabric;
import dev.weft.fabric.FabricIntent;
import dev.weft.fabric.Goal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;

/** Loads VPCs and renders them for the fabric. */
@Component
public class VpcIntent implements FabricIntent {

    private final Vpcs vpcs;
    private final PrecreatedNetworks precreated;
    private final Occupancy occupancy;

    VpcIntent(Vpcs vpcs, PrecreatedNetworks precreated, Occupancy occupancy) {
        this.occupancy = occupancy;
        this.vpcs = vpcs;
        this.precreated = precreated;
    }

    @Override
    @Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
    public Map<UUID, Goal> render(Fabric fabric, Set<UUID> subjects) {
        if (fabric != Fabric.FRONTEND) {
            return Map.of();
        }
        Map<UUID, Goal> goals = new HashMap<>();
        List<Vpc> all = vpcs.holding(subjects);
        Map<UUID, List<Occupancy.Seat>> seats =
                occupancy.of(all.stream().map(Vpc::id).toList());
        for (Vpc vpc : all) {
            Rendering rendering = new Rendering(
                    vpc,
                    vpc.reference() == null ? null : precreated.get(vpc.reference()),
                    seats.getOrDefault(vpc.id(), List.of()));
            vpc.owners().stream()
                    .filter(subjects::contains)
                    .forEach(subject -> goals.put(subject, rendering.goalOf(subject)));
        }
        return goals;
    }
}
