package dev.weft.service.peering;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.Capabilities;
import dev.weft.domain.ethernet.FabricDrivers;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.Cidr;
import dev.weft.service.vpc.ExternalRouting;
import dev.weft.service.vpc.Vpc;
import dev.weft.service.vpc.Vpcs;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Loads the peers and on-premises circuits of VPCs for {@code service.vpc}. */
@Component
class ExternalRoutingLoader implements ExternalRouting {
    private final Vpcs vpcs;
    private final Peerings peerings;
    private final Borders borders;
    private final OverlapCheck overlaps;
    private final boolean canFilter;

    ExternalRoutingLoader(Vpcs vpcs, Peerings peerings, Borders borders, OverlapCheck overlaps, FabricDrivers drivers) {
        this.vpcs = vpcs;
        this.peerings = peerings;
        this.borders = borders;
        this.overlaps = overlaps;
        this.canFilter =
                drivers.of(Fabric.FRONTEND).capabilities().features().contains(Capabilities.Feature.ROUTE_FILTER);
    }

    @Override
    public Map<UUID, Connections> of(Collection<UUID> vpcIds) {
        if (vpcIds.isEmpty()) {
            return Map.of();
        }
        Map<UUID, Border> set = borders.of(vpcIds);
        List<Peerings.Link> links = peerings.linksOf(vpcIds);
        Map<UUID, Vpc> others = links.isEmpty()
                ? Map.of()
                : vpcs.holding(links.stream().map(Peerings.Link::otherId).toList()).stream()
                        .collect(toMap(Vpc::id, vpc -> vpc));
        Map<UUID, List<Peer>> peers = links.stream()
                .collect(groupingBy(
                        Peerings.Link::vpcId,
                        mapping(
                                link -> new Peer(
                                        requireNonNull(others.get(link.otherId())),
                                        link.stage() != Peering.Extent.ABSENT,
                                        link.stage() == Peering.Extent.ROUTED),
                                toList())));
        return vpcIds.stream()
                .collect(toMap(
                        id -> id,
                        id -> around(set.getOrDefault(id, Border.UNSET).wanted(), peers.getOrDefault(id, List.of()))));
    }

    /**
     * Peers and circuits turn the route filter on, so that a peer's subnets and on-premises prefixes are not announced
     * any further.
     */
    private Connections around(BorderPolicy policy, List<Peer> peers) {
        boolean filtered = policy.filterRoutes()
                || !policy.premises().isEmpty()
                || (canFilter && peers.stream().anyMatch(Peer::routed));
        return new Connections(filtered, policy.premises(), policy.bandwidthMbps(), peers);
    }

    @Override
    public Optional<String> conflict(Vpc vpc, Cidr range, boolean leaked) {
        return overlaps.withPremises(vpc, range).or(() -> overlaps.withPeers(vpc, range, leaked));
    }

    @Override
    public void requireDetached(Vpc vpc) {
        borders.get(vpc.id()).requireSettled();
        peerings.linksOf(List.of(vpc.id())).stream().findFirst().ifPresent(link -> {
            throw new Refusal(
                    Problem.IN_USE,
                    "VPC " + vpc.name() + " is peered with VPC " + link.otherId() + "; delete its peerings first");
        });
    }
}
