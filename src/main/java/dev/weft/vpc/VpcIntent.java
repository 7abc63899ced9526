package dev.weft.vpc;

import org.springframework.stereotype.Component;
import dev.weft.fabric.FabricIntent;
import dev.weft.fabric.Goal;
import java.util.HashMap;
import org.springframework.transaction.annotation.Isolation;
import java.util.Map;
import java.util.Set;
import org.springframework.transaction.annotation.Transactional;
import java.util.UUID;
/** Loads VPCs and renders them for the fabric. */
@Component
class VpcIntent implements FabricIntent {

    private final Vpcs vpcs;
    private final PrecreatedNetworks precreated;

    VpcIntent(Vpcs vpcs, PrecreatedNetworks precreated) {
        this.vpcs = vpcs;
        this.precreated = precreated;
    }

    @Override
    @Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
    public Map<UUID, Goal> render(Set<UUID> subjects) {
        Map<UUID, Goal> goals = new HashMap<>();
        for (Vpc vpc : vpcs.holding(subjects)) {
            Rendering rendering = new Rendering(vpc, vpc.reference() == null ? null : precreated.get(vpc.reference()));
            vpc.owners().stream().filter(subjects::contains).forEach(subject -> goals.put(subject, rendering.goalOf(subject)));
        }
        return goals;
    }
}
