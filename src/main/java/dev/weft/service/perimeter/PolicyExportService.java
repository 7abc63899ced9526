package dev.weft.service.perimeter;

import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.platform.site.Site;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;

/** Renders a VPC's whole policy for the staff, to be loaded into a manual firewall. */
@Service
@Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
public class PolicyExportService {
    private final Perimeters perimeters;
    private final Site site;

    PolicyExportService(Perimeters perimeters, Site site) {
        this.perimeters = perimeters;
        this.site = site;
    }

    /** Returns the policy that is currently approved. */
    public FirewallPolicy of(Caller caller, UUID vpcId) {
        return whole(caller, vpcId).policy(site);
    }

    /** Returns the policy that the firewall will have once this pending task is done. */
    public FirewallPolicy after(Caller caller, Approval approval) {
        if (approval.state() != Approval.State.PENDING) {
            throw new Refusal(
                    Problem.WRONG_STATE,
                    "The approval is " + approval.state() + "; download the VPC's present rules instead");
        }
        return whole(caller, approval.vpcId()).policyAfter(approval.operationId(), site);
    }

    private VpcPerimeter whole(Caller caller, UUID vpcId) {
        VpcPerimeter perimeter = perimeters.get(caller.require(Permission.READ_APPROVALS), vpcId);
        if (perimeter.openedByHand() != null
                || perimeter.vpc().backing().handoffs().isEmpty()) {
            throw new Refusal(
                    Problem.NOT_CONFIGURED,
                    "This pre-created network has no hand-off or was opened by hand, so Weft cannot export its whole policy");
        }
        return perimeter;
    }
}
