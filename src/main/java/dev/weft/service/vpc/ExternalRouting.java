package dev.weft.service.vpc;

import dev.weft.domain.ethernet.Circuit;
import dev.weft.platform.net.Cidr;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a VPC is routed to at its border, besides the firewall: its peers, and its tenant's premises. */
public interface ExternalRouting {
    /**
     * @param placed whether each of the two is wanted on the other's border leaves
     * @param routed whether each is to import the other's subnets
     */
    record Peer(Vpc vpc, boolean placed, boolean routed) {}

    /**
     * @param filtered whether only its own subnets are announced
     * @param peers also those that are being made or undone
     */
    record Connections(
            boolean filtered,
            List<Circuit> circuits,
            @Nullable Integer mbps,
            List<Peer> peers) {
        public static final Connections NOTHING = new Connections(false, List.of(), null, List.of());
    }

    /** By the ID of the VPC; one with nothing around it may be left out. */
    Map<UUID, Connections> of(Collection<UUID> vpcIds);

    /**
     * Names what a new range of the VPC would overlap out there, and nothing that its tenant may not know. The caller
     * holds the VPC's lock.
     *
     * @param leaked whether its peers would import the range
     */
    Optional<String> conflict(Vpc vpc, Cidr range, boolean leaked);

    /** Refuses while the VPC has a peer, or its border is being changed. */
    void requireDetached(Vpc vpc);
}
