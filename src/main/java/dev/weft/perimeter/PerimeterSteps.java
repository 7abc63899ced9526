package dev.weft.perimeter;

import dev.weft.operation.Flows;
import dev.weft.operation.Operation;
import dev.weft.operation.Operations;
import dev.weft.site.Site;
import dev.weft.vpc.Perimeter;
import dev.weft.vpc.PrecreatedNetworks;
import dev.weft.vpc.Status;
import dev.weft.vpc.Subnet;
import dev.weft.vpc.Subnets;
import dev.weft.vpc.Vpc;
import dev.weft.vpc.Vpcs;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** The steps that prepare firewall rules before an admin's task, and record them after it. */
@Service
@Transactional(propagation = Propagation.MANDATORY)
public class PerimeterSteps {

    private final Vpcs vpcs;
    private final Subnets subnets;
    private final PrecreatedNetworks precreated;
    private final Approvals approvals;
    private final ApprovalDesk desk;
    private final FirewallEntries entries;
    private final Operations operations;
    private final Flows flows;
    private final Site site;

    PerimeterSteps(
            Vpcs vpcs,
            Subnets subnets,
            PrecreatedNetworks precreated,
            Approvals approvals,
            ApprovalDesk desk,
            FirewallEntries entries,
            Operations operations,
            Flows flows,
            Site site) {
        this.vpcs = vpcs;
        this.subnets = subnets;
        this.precreated = precreated;
        this.approvals = approvals;
        this.desk = desk;
        this.entries = entries;
        this.operations = operations;
        this.flows = flows;
        this.site = site;
    }

    /** Asks for outbound access for the subnets that this operation made, if any are left and there is a way out. */
    public void prepareOpening(Operation operation) {
        withdraw(operation);
        for (Vpc vpc : vpcs.holding(List.of(operation.resourceId()))) {
            List<Subnet> own = surviving(vpcs.lock(vpc.id()), operation.id());
            if (own.isEmpty() || vpc.backing().handoffs().isEmpty()) {
                return;
            }
            boolean handoffIsThere = entries.hasHandoff(vpc.id())
                    || (vpc.reference() != null
                            && precreated.get(vpc.reference()).perimeter() == Perimeter.OPEN);
            approvals.insert(
                    operation, vpc.id(), Approval.Kind.OPEN, own, RuleSheet.of(vpc, site, own, !handoffIsThere, true));
            subnets.setPerimeter(own.stream().map(Subnet::id).toList(), Perimeter.PENDING_APPROVAL);
        }
    }

    /** Asks for the removal of whatever admins entered for the VPC or subnet that is being deleted. */
    public void prepareRemoval(Operation operation) {
        desk.withdraw(operation.id());
        Vpc vpc = vpcs.lock(operation.resourceId());
        boolean wholeVpc = vpc.id().equals(operation.resourceId());
        Set<UUID> entered = entries.subnetsWithRules(vpc.id());
        List<Subnet> going = vpc.subnets().stream()
                .filter(subnet -> entered.contains(subnet.id())
                        && (wholeVpc || subnet.id().equals(operation.resourceId())))
                .toList();
        boolean handoffGoes = wholeVpc && entries.hasHandoff(vpc.id());
        if (handoffGoes || !going.isEmpty()) {
            approvals.insert(
                    operation,
                    vpc.id(),
                    Approval.Kind.REMOVE,
                    going,
                    RuleSheet.of(vpc, site, going, handoffGoes, handoffGoes));
        }
    }

    public boolean needsAdmin(Operation operation) {
        return approvals.pending(operation.id()).isPresent();
    }

    public boolean isConfirmed(Operation operation) {
        return approvals.latest(operation.id()).isConfirmed();
    }

    public void recordOpening(Operation operation) {
        Approval approval = confirmed(operation);
        setPerimeter(approval, Perimeter.OPEN);
        entries.add(approval);
    }

    public void recordRejection(Operation operation) {
        setPerimeter(approvals.latest(operation.id()), Perimeter.REJECTED);
    }

    public void recordRemoval(Operation operation) {
        Approval approval = confirmed(operation);
        setPerimeter(approval, Perimeter.CLOSED);
        entries.remove(approval);
    }

    public void withdraw(Operation operation) {
        desk.withdraw(operation.id()).ifPresent(approval -> setPerimeter(approval, Perimeter.CLOSED));
    }

    /** Takes back the open tasks that name a subnet being deleted. A flow with other subnets left asks again. */
    public void withdrawOpeningsFor(Operation deletion) {
        UUID vpcId = vpcs.holding(List.of(deletion.resourceId())).get(0).id();
        List<Operation> askers = approvals.pendingOpenings(vpcId).stream()
                .filter(approval -> vpcId.equals(deletion.resourceId())
                        || approval.subnetIds().contains(deletion.resourceId()))
                .map(approval -> operations.lock(approval.operationId()))
                .toList();
        for (Operation asker : askers) {
            if (needsAdmin(asker)) {
                if (surviving(vpcs.lock(vpcId), asker.id()).isEmpty()) {
                    operations.markCancelled(asker.id());
                }
                if (!flows.interrupt(asker)) {
                    withdraw(asker);
                }
            }
        }
    }

    private static List<Subnet> surviving(Vpc vpc, UUID operationId) {
        return vpc.subnets().stream()
                .filter(subnet -> subnet.createdBy().equals(operationId) && subnet.status() != Status.DELETING)
                .toList();
    }

    private Approval confirmed(Operation operation) {
        Approval approval = approvals.latest(operation.id());
        if (!approval.isConfirmed()) {
            throw new IllegalStateException("No admin has confirmed approval " + approval.id());
        }
        return approval;
    }

    private void setPerimeter(Approval approval, Perimeter perimeter) {
        vpcs.lock(approval.vpcId());
        subnets.setPerimeter(approval.subnetIds(), perimeter);
    }
}
