package dev.weft.service.vpc;

import dev.weft.core.operation.Rehearsal;
import dev.weft.core.operation.Reservation;
import dev.weft.core.sync.SyncCommand;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** The device steps of the flows of VPCs and subnets, for a dry run. */
@Component
class VpcRehearsal implements Rehearsal {
    private final VpcSteps vpcs;
    private final SubnetSteps subnets;

    VpcRehearsal(VpcSteps vpcs, SubnetSteps subnets) {
        this.vpcs = vpcs;
        this.subnets = subnets;
    }

    @Override
    public void rehearse(Reservation reservation, Syncs syncs) {
        UUID id = reservation.resourceId();
        List<Function<UUID, SyncCommand>> steps =
                switch (reservation.kind()) {
                    case CREATE_VPC -> List.of(vpcs::createVrf, vpcs::createSegments);
                    case DELETE_VPC ->
                        vpcs.isPrecreated(id)
                                ? List.of(vpcs::removeVrf)
                                : List.of(vpcs::removeSegments, vpcs::removeVrf);
                    case ADD_SUBNET -> List.of(subnets::createSegment);
                    case REPLACE_ACL -> List.of(subnets::applyNextAcl);
                    case DELETE_SUBNET -> List.of(subnets::removeSegment);
                    default -> List.of();
                };
        steps.forEach(step -> syncs.of(step.apply(id)));
    }
}
