package dev.weft.service.peering;

import dev.weft.platform.database.AdvisoryLocks;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.Cidr;
import dev.weft.service.vpc.Subnet;
import dev.weft.service.vpc.Vpc;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Checks that the address ranges of a VPC, its on-premises networks and all its peers do not overlap. Callers hold the
 * locks of the VPCs that they change.
 */
@Component
class OverlapCheck {
    private record Held(String cidr, String label) {
        @Override
        public String toString() {
            return label + " (" + cidr + ")";
        }
    }

    private final JdbcClient db;
    private final Peerings peerings;

    OverlapCheck(JdbcClient db, Peerings peerings) {
        this.db = db;
        this.peerings = peerings;
    }

    Optional<String> withPremises(Vpc vpc, Cidr range) {
        return own(vpc.id(), range, "kind = 'PREMISES'");
    }

    Optional<String> withHosts(Vpc vpc, Cidr range) {
        return own(vpc.id(), range, "kind <> 'PREMISES'");
    }

    /**
     * Describes an overlap with a peer. It names the peer's subnets, but not the other ranges that the peer routes,
     * which are private and may belong to a third tenant.
     */
    Optional<String> withPeers(Vpc vpc, Cidr range, boolean leaked) {
        List<Peerings.Link> links = peerings.linksOf(List.of(vpc.id()));
        if (!links.isEmpty()) {
            takeTurns();
        }
        return links.stream()
                .map(Peerings.Link::otherId)
                .flatMap(peer -> find(peer, range, "kind = 'SUBNET'")
                        .map(subnet -> "the subnet " + subnet.cidr() + " of the peer VPC " + peer)
                        .or(() -> leaked && isTakenIn(peer, range, vpc.id())
                                ? Optional.of("a range that the peer VPC " + peer + " uses or routes elsewhere")
                                : Optional.empty())
                        .stream())
                .findFirst();
    }

    void requireDisjoint(Vpc one, Vpc other) {
        takeTurns();
        requireRoomFor(one, other);
        requireRoomFor(other, one);
    }

    private void requireRoomFor(Vpc exporter, Vpc importer) {
        for (Subnet subnet : exporter.subnets()) {
            if (subnet.holdsIds() && isTakenIn(importer.id(), subnet.cidr(), exporter.id())) {
                throw new Refusal(
                        Problem.SUBNET_OVERLAP,
                        "The subnet %s of VPC %s overlaps a range that VPC %s has, or routes to an on-premises network or another peer"
                                .formatted(subnet.cidr(), exporter.id(), importer.id()));
            }
        }
    }

    private boolean isTakenIn(UUID importer, Cidr range, UUID exporter) {
        return db.sql("""
                        SELECT EXISTS (SELECT FROM vpc_range WHERE vpc_id = :importer AND cidr && :range::cidr)
                            OR EXISTS (SELECT FROM peer JOIN subnet ON subnet.vpc_id = other_id
                                       WHERE peer.vpc_id = :importer AND other_id <> :exporter AND holds_ids AND cidr && :range::cidr)""")
                .param("importer", importer)
                .param("exporter", exporter)
                .param("range", range.toString())
                .query(Boolean.class)
                .single();
    }

    private Optional<String> own(UUID vpcId, Cidr range, String which) {
        return find(vpcId, range, which).map(Held::toString);
    }

    private Optional<Held> find(UUID vpcId, Cidr range, String which) {
        return db.sql("SELECT cidr::text, label FROM vpc_range WHERE vpc_id = ? AND cidr && ?::cidr AND " + which
                        + " LIMIT 1")
                .params(vpcId, range.toString())
                .query(Held.class)
                .optional();
    }

    /**
     * Takes a site-wide lock. Two peers of one VPC have no lock in common, and could otherwise take the same range at
     * the same time.
     */
    private void takeTurns() {
        AdvisoryLocks.take(db, "peered ranges");
    }
}
