package dev.weft.service.peering;

import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.security.AccessScope;
import dev.weft.service.vpc.Vpc;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A connection between two VPCs that lets each reach the other's subnets.
 *
 * @param createdBy the requester's operation that asked for the peering
 */
public record Peering(UUID id, Side requester, Side accepter, State status, UUID createdBy, Instant createdAt) {
    public enum State {
        /**
         * Requested but not yet accepted. It reserves nothing, and reveals nothing about either VPC to the other side.
         */
        PENDING_CONSENT,
        PROVISIONING,
        ACTIVE,
        DELETING,
        /** Cancelled, expired without consent, or rolled back. It is listed until it is deleted. */
        FAILED;

        public boolean isBinding() {
            return this != PENDING_CONSENT && this != FAILED;
        }
    }

    /** How much of the peering should be configured on the fabric. */
    enum Extent {
        ABSENT,
        PLACED,
        ROUTED
    }

    public record Side(UUID vpcId, String tenant, String project) {
        static Side of(Vpc vpc) {
            return new Side(vpc.id(), vpc.tenant(), vpc.project());
        }

        public boolean isWithin(AccessScope scope) {
            return scope.includes(tenant, project);
        }
    }

    /** @param peerTenant the tenant of the other VPC, which defaults to the tenant of this one */
    public record NewPeering(
            UUID vpcId, UUID peerVpcId, @Nullable String peerTenant) {
        public NewPeering {
            if (InvalidValue.required(vpcId, "vpcId").equals(InvalidValue.required(peerVpcId, "peerVpcId"))) {
                throw new InvalidValue("peerVpcId", "a VPC cannot be its own peer");
            }
        }
    }

    public List<UUID> vpcIds() {
        return List.of(requester.vpcId(), accepter.vpcId());
    }

    /** Returns the side for which a caller acts, or the requester's side if the caller may act for both. */
    Optional<Side> sideOf(AccessScope scope) {
        return Stream.of(requester, accepter)
                .filter(side -> side.isWithin(scope))
                .findFirst();
    }

    String summary() {
        return "peering of VPC %s of %s with VPC %s of %s"
                .formatted(requester.vpcId(), requester.tenant(), accepter.vpcId(), accepter.tenant());
    }
}
