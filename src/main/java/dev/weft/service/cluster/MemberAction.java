package dev.weft.service.cluster;

import dev.weft.core.operation.Operation;
import dev.weft.service.instance.Instance;
import dev.weft.service.vpc.Status;
import org.jspecify.annotations.Nullable;

/** What a member of a cluster needs next. Pure. */
enum MemberAction {
    NONE,
    WAIT,
    /** It waits for a person to retry or cancel its operation. */
    STUCK,
    PROVISION,
    CANCEL,
    RELEASE,
    /** No device knows of it, so it is simply forgotten. */
    DISCARD,
    /** What holds it up is the provider's concern alone: it is cut off, or a clean-up keeps its node and its addresses. */
    DROP;

    /**
     * @param operation the member's latest if it has had one, or the clean-up that has taken that over
     * @param clusterGoesOn false if the cluster gives its own addresses back once its members have left, which a node that is still connected may be using
     */
    static MemberAction of(Cluster.Member member, @Nullable Operation operation, boolean clusterGoesOn) {
        Instance instance = member.instance();
        if (operation == null) {
            return member.leaving() ? DISCARD : PROVISION;
        }
        boolean blocked = operation.state() == Operation.State.BLOCKED;
        MemberAction pending = blocked ? STUCK : WAIT;
        if (!member.leaving()) {
            // A failed node's replacement needs its address, but does not wait for its wipe.
            boolean givenUp = member.hasFailed() && (instance.vpcId() == null || blocked);
            return instance.status() == Status.PROVISIONING || (member.hasFailed() && !givenUp) ? pending : NONE;
        }
        boolean canBeLeft =
                instance.vpcId() == null ? blocked || operation.isCleanup() : clusterGoesOn && operation.isCleanup();
        return switch (instance.status()) {
            case PROVISIONING -> CANCEL;
            case READY -> RELEASE;
            case UPDATING -> pending;
            case DELETING, FAILED -> !instance.holdsNode() ? DISCARD : canBeLeft ? DROP : pending;
        };
    }

    boolean isAction() {
        return compareTo(PROVISION) >= 0;
    }
}
