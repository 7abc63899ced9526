package dev.weft.service.vpc;

import dev.weft.domain.ethernet.Circuit;
import dev.weft.platform.net.Cidr;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Tells what a VPC is routed to at its border, apart from the firewall: peered VPCs and its tenant's on-premises
 * networks.
 */
public interface ExternalRouting {
    /**
     * A peered VPC.
     *
     * @param placed whether each of the two VPCs should be configured on the other's border leaves
     * @param routed whether each should import the other's subnets
     */
    record Peer(Vpc vpc, boolean placed, boolean routed) {}

    /**
     * The external routing of one VPC.
     *
     * @param filtered whether the VPC announces only its own subnets
     * @param peers the peered VPCs, including those whose peering is being created or removed
     */
    record Connections(
            boolean filtered,
            List<Circuit> circuits,
            @Nullable Integer mbps,
            List<Peer> peers) {
        public static final Connections NOTHING = new Connections(false, List.of(), null, List.of());
    }

    /** Returns the connections by VPC ID. A VPC that has none may be missing from the map. */
    Map<UUID, Connections> of(Collection<UUID> vpcIds);

    /**
     * Describes the external range that a new range of the VPC would overlap, without revealing anything that its
     * tenant may not know. The caller holds the VPC's lock.
     *
     * @param leaked whether the VPC's peers would import the range
     */
    Optional<String> conflict(Vpc vpc, Cidr range, boolean leaked);

    /** Refuses while the VPC has a peer, or its border is being changed. */
    void requireDetached(Vpc vpc);
}
