package dev.weft.service.peering;

import static java.util.stream.Collectors.toMap;

import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.DesiredState;
import dev.weft.domain.ethernet.FabricIntent;
import dev.weft.service.vpc.VpcIntent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Renders the desired state of a peering, which combines the desired states of its two VPCs. */
@Component
class PeeringIntent implements FabricIntent {
    private final Peerings peerings;
    private final VpcIntent vpcs;

    PeeringIntent(Peerings peerings, VpcIntent vpcs) {
        this.peerings = peerings;
        this.vpcs = vpcs;
    }

    @Override
    public Map<UUID, DesiredState> render(Fabric fabric, Set<UUID> subjects) {
        List<Peering> all = fabric == Fabric.FRONTEND ? peerings.among(subjects) : List.of();
        return all.stream()
                .collect(toMap(
                        Peering::id,
                        peering -> vpcs.render(fabric, Set.copyOf(peering.vpcIds())).values().stream()
                                .reduce((one, other) -> one.alongWith(List.of(other)))
                                .orElseThrow()));
    }
}
