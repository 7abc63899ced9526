package dev.weft.service.vpc;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.pool.Pools;
import dev.weft.core.sync.SyncCommand;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** The steps of the flows that add and delete a subnet or replace its ACL. Each ensures a state, and so may run twice. */
@Service
@Transactional(propagation = Propagation.MANDATORY)
public class SubnetSteps {

    private final Vpcs vpcs;
    private final Subnets subnets;
    private final Pools pools;

    SubnetSteps(Vpcs vpcs, Subnets subnets, Pools pools) {
        this.vpcs = vpcs;
        this.subnets = subnets;
        this.pools = pools;
    }

    /** Wants the segment with the ACL that the subnet has now. */
    public SyncCommand createSegment(UUID id) {
        subnets.setStage(locked(id), Stage.PRESENT);
        return Fabric.FRONTEND.toHold(id);
    }

    public void markReady(UUID id) {
        subnets.setStatus(locked(id), Status.READY);
    }

    public SyncCommand removeSegment(UUID id) {
        subnets.setStage(locked(id), Stage.ABSENT);
        pools.quarantine(id);
        return Fabric.FRONTEND.toDrop(id);
    }

    /** Ends a creation that has been undone and read back. */
    public void markFailed(UUID id) {
        subnets.setStatus(locked(id), Status.FAILED);
        pools.release(id);
    }

    /** Ends a deletion that has been read back. */
    public void forget(UUID id) {
        vpcs.lock(id);
        subnets.delete(id);
        pools.release(id);
    }

    public SyncCommand applyNextAcl(UUID id) {
        subnets.setStage(locked(id), Stage.NEXT_ACL);
        return Fabric.FRONTEND.toHold(id);
    }

    public void settleAcl(UUID id) {
        vpcs.lock(id);
        subnets.settleAcl(id);
    }

    private List<UUID> locked(UUID id) {
        return List.of(vpcs.lock(id).subnet(id).id());
    }
}
