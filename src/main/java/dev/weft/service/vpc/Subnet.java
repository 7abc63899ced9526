package dev.weft.service.vpc;

import dev.weft.platform.http.Labels;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An address range of a VPC, with a gateway.
 *
 * @param createdBy the operation that requested the subnet and its firewall rule
 * @param acl null allows all inbound traffic, while an empty list allows none
 * @param nextAcl the ACL that will replace {@code acl}, while the status is UPDATING
 */
public record Subnet(
        UUID id,
        UUID vpcId,
        UUID createdBy,
        String name,
        Labels labels,
        Cidr cidr,
        Ip gateway,
        Purpose purpose,
        Status status,
        Stage stage,
        Perimeter perimeter,
        @Nullable List<AclRule> acl,
        @Nullable List<AclRule> nextAcl,
        SegmentIds segment,
        boolean holdsIds) {

    boolean isWanted() {
        return stage != Stage.ABSENT;
    }

    @Nullable
    List<AclRule> wantedAcl() {
        return stage == Stage.NEXT_ACL ? nextAcl : acl;
    }

    /** Returns the subnet at the stage that it had before its creation, or the change of its ACL, began. */
    Subnet withoutPendingChange() {
        Stage former = status == Status.PROVISIONING || !isWanted() ? Stage.ABSENT : Stage.PRESENT;
        return new Subnet(
                id, vpcId, createdBy, name, labels, cidr, gateway, purpose, status, former, perimeter, acl, nextAcl,
                segment, holdsIds);
    }

    /** Refuses unless the subnet is ready. Servers can still use a subnet while its ACL is being changed. */
    public void requireUsable() {
        if (status != Status.UPDATING) {
            requireReady();
        }
    }

    void requireReady() {
        if (status != Status.READY) {
            throw busy();
        }
    }

    void requireSettled() {
        if (!status.isSettled()) {
            throw busy();
        }
    }

    private Refusal busy() {
        return new Refusal(
                Problem.WRONG_STATE,
                "Subnet " + name + " is " + status
                        + (status.isSettled() ? "; delete it" : "; wait for its operation to end"));
    }
}
