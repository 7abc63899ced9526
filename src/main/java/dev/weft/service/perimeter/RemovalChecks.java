package dev.weft.service.perimeter;

import static java.util.stream.Collectors.joining;

import dev.weft.core.operation.Operation;
import dev.weft.core.operation.OperationSubmitter;
import dev.weft.service.perimeter.PerimeterRule.Stage;
import dev.weft.service.vpc.Perimeter;
import dev.weft.service.vpc.Status;
import dev.weft.service.vpc.Vpc;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * Discards requested rules that will not be put in force. A rule that may have been entered on a manual firewall is
 * kept, with its addresses and IDs, until an admin has confirmed that it is not there.
 */
@Service
@Transactional(propagation = Propagation.MANDATORY)
class RemovalChecks {
    private final Perimeters perimeters;
    private final OperationSubmitter submitter;

    RemovalChecks(Perimeters perimeters, OperationSubmitter submitter) {
        this.perimeters = perimeters;
        this.submitter = submitter;
    }

    /**
     * Deletes the unwanted rules, and starts a check for those that may have been entered. A subnet that is being
     * deleted needs no check, because the deletion's own task lists its rules. The caller holds the VPC's lock.
     */
    void discard(VpcPerimeter perimeter, Predicate<PerimeterRule> unwanted, Perimeter ifNoneIsLeft) {
        Vpc vpc = perimeter.vpc();
        List<PerimeterRule> doubtful = perimeter.where(unwanted.and(PerimeterRule::maybeEntered));
        perimeters.move(doubtful, Stage.REMOVING, null);
        perimeters.delete(vpc, perimeter.where(unwanted.and(rule -> !rule.maybeEntered())), ifNoneIsLeft);
        perimeters.showOnSubnets(perimeters.of(vpc), doubtful, ifNoneIsLeft);
        List<PerimeterRule> toCheck = doubtful.stream()
                .filter(rule -> vpc.subnet(rule.subnetId()).status() != Status.DELETING)
                .toList();
        if (!toCheck.isEmpty()) {
            submitter.acceptOwn(operationId -> {
                perimeters.move(toCheck, Stage.REMOVING, operationId);
                return vpc.reservation(
                        Operation.Kind.CHANGE_PERIMETER,
                        vpc.id(),
                        "Check that the firewall holds nothing of a withdrawn task: "
                                + toCheck.stream().map(PerimeterRule::inWords).collect(joining("; ")));
            });
        }
    }
}
