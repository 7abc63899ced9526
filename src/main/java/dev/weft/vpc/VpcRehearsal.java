package dev.weft.vpc;

import dev.weft.operation.Rehearsal;
import dev.weft.operation.Reservation;
import dev.weft.sync.Need;
import java.util.UUID;
import java.util.stream.Stream;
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
    public Stream<Need> runSteps(Reservation reservation) {
        UUID id = reservation.resourceId();
        return switch (reservation.kind()) {
            case CREATE_VPC -> Stream.of(vpcs.createVrf(id), vpcs.createSegments(id));
            case DELETE_VPC -> Stream.of(vpcs.removeVrf(id));
            case ADD_SUBNET -> Stream.of(subnets.createSegment(id));
            case REPLACE_ACL -> Stream.of(subnets.applyNextAcl(id));
            case DELETE_SUBNET -> Stream.of(subnets.removeSegment(id));
            default -> Stream.empty();
        };
    }
}
