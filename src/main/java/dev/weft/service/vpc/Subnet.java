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
 * A range of a VPC, with a gateway.
 *
 * @param createdBy the operation that asked for it, and for its firewall rule
 * @param acl null lets everything in, while an empty list lets nothing in
 * @param nextAcl the ACL that is to replace it, while the status is UPDATING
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

    /** The subnet as the fabric should hold it if its creation, or the change of its ACL, had not begun. */
    Subnet withoutPendingChange() {
        Stage former = status == Status.PROVISIONING || !isWanted() ? Stage.ABSENT : Stage.PRESENT;
        return new Subnet(
                id, vpcId, createdBy, name, labels, cidr, gateway, purpose, status, former, perimeter, acl, nextAcl,
                segment, holdsIds);
    }

    /** A change of its ACL does not keep servers out. */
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
