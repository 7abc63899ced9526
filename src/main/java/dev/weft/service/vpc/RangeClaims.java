package dev.weft.service.vpc;

import dev.weft.platform.database.Row;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.site.Site;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Ranges that no subnet of a VPC may take, since its hosts use them for something else, such as pods. */
@Repository
@Transactional(propagation = Propagation.MANDATORY)
public class RangeClaims {

    private final JdbcClient db;
    private final Site site;
    private final ExternalRouting externalRouting;

    RangeClaims(JdbcClient db, Site site, ExternalRouting externalRouting) {
        this.externalRouting = externalRouting;
        this.db = db;
        this.site = site;
    }

    /**
     * Describes what the VPC's hosts could no longer reach if they used this range. Two clusters may claim the same
     * range, because neither routes it.
     */
    public Optional<String> conflict(Vpc vpc, Cidr range) {
        return vpc.subnets().stream()
                .filter(subnet -> subnet.holdsIds() && subnet.cidr().overlaps(range))
                .map(subnet -> "subnet " + subnet.name() + " (" + subnet.cidr() + ")")
                .findFirst()
                .or(() -> site.reservedRangeOverlapping(range).map(reserved -> "the reserved range " + reserved))
                .or(() -> externalRouting.conflict(vpc, range, false));
    }

    /** The caller holds the VPC's lock. */
    public void claim(Vpc vpc, UUID holder, Cidr range, String purpose) {
        db.sql("INSERT INTO range_claim (vpc_id, holder, cidr, purpose) VALUES (?, ?, ?::cidr, ?)")
                .params(vpc.id(), holder, range.toString(), purpose)
                .update();
    }

    public void release(UUID holder) {
        db.sql("DELETE FROM range_claim WHERE holder = ?").param(holder).update();
    }

    void requireUnclaimed(Vpc vpc, Cidr cidr, String field) {
        Row.Reader<String> claim = row -> row.text("purpose") + " (" + row.text("cidr") + ")";
        db.sql("SELECT * FROM range_claim WHERE vpc_id = ? AND cidr && ?::cidr LIMIT 1")
                .params(vpc.id(), cidr.toString())
                .query(claim)
                .optional()
                .or(() -> vpc.status() == Status.PROVISIONING
                        ? Optional.empty()
                        : externalRouting.conflict(vpc, cidr, true))
                .ifPresent(other -> {
                    throw new Refusal(Problem.SUBNET_OVERLAP, field, cidr + " overlaps " + other);
                });
    }
}
