package dev.weft.vpc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.weft.access.Caller;
import dev.weft.fabric.Change;
import dev.weft.fabric.FabricIntent;
import dev.weft.fabric.FabricObject;
import dev.weft.fabric.FrontendFabric;
import dev.weft.fabric.Goal;
import dev.weft.operation.DryRun;
import dev.weft.operation.Reservation;
import dev.weft.sync.Need;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Says what a request would change on the fabric, by taking its real path and rolling back before any write. */
@Service
public class DryRuns {

    private final TransactionTemplate transactions;
    private final VpcSteps vpcSteps;
    private final SubnetSteps subnetSteps;
    private final FabricIntent intent;
    private final FrontendFabric fabric;

    DryRuns(
            TransactionTemplate transactions,
            VpcSteps vpcSteps,
            SubnetSteps subnetSteps,
            FabricIntent intent,
            FrontendFabric fabric) {
        this.transactions = transactions;
        this.vpcSteps = vpcSteps;
        this.subnetSteps = subnetSteps;
        this.intent = intent;
        this.fabric = fabric;
    }

    public DryRun of(Caller caller, Function<UUID, Reservation> reserve) {
        List<Goal> goals = requireNonNull(transactions.execute(transaction -> {
            transaction.setRollbackOnly();
            Set<UUID> subjects = runSteps(reserve.apply(UUID.randomUUID()))
                    .map(Need::subject)
                    .collect(toSet());
            return List.copyOf(intent.render(subjects).values());
        }));
        return new DryRun(goals.stream()
                .flatMap(goal -> fabric.plan(goal).changes().stream())
                .map(change -> new DryRun.PlannedChange(
                        FrontendFabric.NAME, caller.seesDevices() ? change.summary() : forTenant(change)))
                .distinct()
                .toList());
    }

    private Stream<Need> runSteps(Reservation reservation) {
        UUID id = reservation.resourceId();
        return switch (reservation.kind()) {
            case CREATE_VPC -> Stream.of(vpcSteps.createVrf(id), vpcSteps.createSegments(id));
            case ALLOCATE_VPC -> Stream.empty();
            case DELETE_VPC -> Stream.of(vpcSteps.removeVrf(id));
            case ADD_SUBNET -> Stream.of(subnetSteps.createSegment(id));
            case REPLACE_ACL -> Stream.of(subnetSteps.applyNextAcl(id));
            case DELETE_SUBNET -> Stream.of(subnetSteps.removeSegment(id));
        };
    }

    private static String forTenant(Change change) {
        String what =
                switch (change.object().key().kind()) {
                    case VRF, REMNANT -> "the VPC's private network";
                    case VRF_PLACEMENT -> "the VPC's link to the firewall";
                    case SEGMENT ->
                        change.object() instanceof FabricObject.Segment segment && segment.gateway() != null
                                ? "subnet " + segment.gateway().network()
                                : "a spare subnet";
                    case SEGMENT_PLACEMENT -> "the gateways and ACLs";
                };
        return change.verb() + " " + what;
    }
}
