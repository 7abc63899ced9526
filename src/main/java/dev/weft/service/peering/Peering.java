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
 * Two VPCs that reach each other's subnets.
 *
 * @param createdBy the operation that asked for it, which is the requester's
 */
public record Peering(UUID id, Side requester, Side accepter, State status, UUID createdBy, Instant createdAt) {
    public enum State {
        /** Asked for. It reserves nothing, and shows neither side anything of the other. */
        PENDING_CONSENT,
        PROVISIONING,
        ACTIVE,
        DELETING,
        /** Cancelled, lapsed or undone. It is listed until it is deleted. */
        FAILED;

        public boolean isBinding() {
            return this != PENDING_CONSENT && this != FAILED;
        }
    }

    /** How much of it is wanted on the fabric. */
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

    /** @param peerTenant the other VPC's; this one's by default */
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

    /** The side for which a caller acts; the requester's if it may act for both. */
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
