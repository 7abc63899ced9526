package dev.weft.service.perimeter;

import dev.weft.core.operation.DryRunScope;
import dev.weft.core.operation.FlowEngine;
import dev.weft.core.operation.Operation;
import dev.weft.core.operation.Operations;
import dev.weft.service.perimeter.PerimeterRule.Stage;
import dev.weft.service.vpc.Vpcs;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * Withdraws the tasks whose rule sheet is out of date. A flow that still has rules to request then opens a new task.
 */
@Service
@Transactional
public class OutdatedTasks {
    private final Vpcs vpcs;
    private final Perimeters perimeters;
    private final Approvals approvals;
    private final OpeningSteps openings;
    private final Operations operations;
    private final FlowEngine flows;
    private final ApprovalService approvalService;

    OutdatedTasks(
            Vpcs vpcs,
            Perimeters perimeters,
            Approvals approvals,
            OpeningSteps openings,
            Operations operations,
            FlowEngine flows,
            ApprovalService approvalService) {
        this.approvalService = approvalService;
        this.vpcs = vpcs;
        this.perimeters = perimeters;
        this.approvals = approvals;
        this.openings = openings;
        this.operations = operations;
        this.flows = flows;
    }

    /** Withdraws the tasks that involve a VPC or subnet that is being deleted. */
    public void withdrawFor(Operation deletion) {
        UUID vpcId = vpcs.holding(List.of(deletion.resourceId())).get(0).id();
        approvals.pendingOpenings(vpcId).stream()
                .filter(approval -> vpcId.equals(deletion.resourceId())
                        || approval.subnetIds().contains(deletion.resourceId()))
                .map(approval -> operations.lock(approval.operationId()))
                .toList()
                .forEach(asker -> approvals.pending(asker.id()).ifPresent(approval -> withdraw(asker, approval)));
    }

    /** Compares a change's task with the VPC's present rules, and replaces it only if they have outdated it. */
    public void renew(UUID operationId) {
        Operation asker = operations.lock(operationId);
        approvals.pending(operationId).ifPresent(approval -> {
            if (approvalService.isOutdated(approval, perimeters.of(vpcs.lock(approval.vpcId())))) {
                withdraw(asker, approval);
            } else {
                approvals.updateBasis(approval.id());
            }
        });
    }

    private void withdraw(Operation asker, Approval approval) {
        VpcPerimeter perimeter = perimeters.of(vpcs.lock(approval.vpcId()));
        if (perimeter.movedBy(asker.id(), Stage.REQUESTED).stream()
                .allMatch(rule -> OpeningSteps.isMoot(rule, perimeter.vpc()))) {
            operations.markCancelled(asker.id());
        }
        // A dry run does not advance flows, so it runs the step that the interruption would lead to directly.
        if (DryRunScope.isOpen() || !flows.interrupt(asker)) {
            openings.withdraw(asker);
        }
    }
}
