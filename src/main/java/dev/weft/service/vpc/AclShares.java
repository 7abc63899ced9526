package dev.weft.service.vpc;

import static java.util.Objects.requireNonNullElse;

import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.AclTable;
import dev.weft.domain.ethernet.FabricDrivers;
import dev.weft.platform.database.AdvisoryLocks;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * Keeps each tenant within its share of a frontend switch's ACL table. It counts the worst case, in which one switch
 * has all the tenant's subnets, so no server or peering that brings a subnet to another switch can exceed the share
 * there.
 *
 * <p>A request stores its change first and calls this check last. Only a change that increases the count can be
 * refused.
 */
@Service
@Transactional(propagation = Propagation.MANDATORY)
public class AclShares {
    private final JdbcClient db;
    private final Vpcs vpcs;
    private final ExternalRouting externalRouting;
    private final AclTable table;
    private final AclCounter counter;
    private final long share;

    AclShares(JdbcClient db, Vpcs vpcs, ExternalRouting externalRouting, FabricDrivers drivers, AclSettings settings) {
        this.db = db;
        this.vpcs = vpcs;
        this.externalRouting = externalRouting;
        this.table = drivers.of(Fabric.FRONTEND).aclTable();
        this.counter = new AclCounter(table);
        this.share = (long) table.size() * settings.sharePercent() / 100;
    }

    /** Refuses a new VPC if its ACLs would exceed the tenant's share. */
    void requireRoom(NewVpc request) {
        List<NewSubnet> subnets = requireNonNullElse(request.subnets(), List.of());
        Map<String, List<AclRule>> acls = new LinkedHashMap<>();
        for (int i = 0; i < subnets.size(); i++) {
            List<AclRule> acl = subnets.get(i).acl();
            if (acl != null) {
                acls.put("subnets[" + i + "].acl", acl);
            }
        }
        if (!acls.isEmpty()) {
            requireWithinShare(request.tenant(), "subnets", acls);
        }
    }

    /**
     * Refuses a change to a VPC's subnets or ACLs if it would exceed the tenant's share.
     *
     * @param before the VPC as it was when it was locked, before the change
     * @param acl the ACL in the request, if any
     */
    void requireRoom(Vpc before, @Nullable List<AclRule> acl) {
        List<Vpc> peers = peersOf(before, externalRouting.of(List.of(before.id())));
        if (counter.reserved(vpcs.lock(before.id()), peers) > counter.reserved(before, peers)) {
            requireWithinShare(
                    before.tenant(), acl == null ? null : "acl", acl == null ? Map.of() : Map.of("acl", acl));
        }
    }

    /**
     * Refuses the request if the tenant is over its share. If a single rule exceeds the share by itself, the refusal
     * names that rule, since the tenant must change it.
     *
     * @param acls the ACLs in the request, by field name
     */
    private void requireWithinShare(String tenant, @Nullable String field, Map<String, List<AclRule>> acls) {
        long entries = reservedBy(tenant);
        if (entries <= share) {
            return;
        }
        acls.forEach((path, acl) -> {
            for (int i = 0; i < acl.size(); i++) {
                long own = counter.entriesFor(acl.get(i));
                if (own > share) {
                    throw new Refusal(
                            Problem.LIMIT_EXCEEDED,
                            path + "[" + i + "]",
                            "this rule would take %d ACL entries, and the tenant's share is %d. %s"
                                    .formatted(own, share, table.howRangesCount()));
                }
            }
        });
        throw new Refusal(
                Problem.LIMIT_EXCEEDED,
                field,
                ("the tenant's ACLs would take %d entries, and its share is %d; use fewer or narrower rules. A rule that"
                                + " allows UDP or ICMP from other subnets with an ACL also takes entries in each of those, for"
                                + " the replies. %s")
                        .formatted(entries, share, table.howRangesCount()));
    }

    /**
     * Refuses a peering if it would exceed either tenant's share. The message gives no numbers, because the caller may
     * be the other tenant.
     */
    public void requireRoomForPeering(List<Vpc> both) {
        both.stream()
                .sorted(Comparator.comparing(Vpc::tenant))
                .filter(vpc -> counter.reserved(
                                vpc,
                                both.stream()
                                        .filter(other -> !other.equals(vpc))
                                        .toList())
                        > counter.reserved(vpc, List.of()))
                .filter(vpc -> reservedBy(vpc.tenant()) > share)
                .findFirst()
                .ifPresent(vpc -> {
                    throw new Refusal(
                            Problem.LIMIT_EXCEEDED,
                            "On this network each peer of a VPC takes ACL entries for that VPC's subnets and rules, and the"
                                    + " owner of VPC " + vpc.id()
                                    + " has too few left of its share; it needs fewer rules,"
                                    + " subnets or peerings");
                });
    }

    /** Counts the tenant's entries under a lock, so that its concurrent requests are counted one after another. */
    private long reservedBy(String tenant) {
        AdvisoryLocks.take(db, "ACL share of " + tenant);
        List<UUID> ids = db.sql("SELECT id FROM vpc WHERE tenant = ? AND holds_ids")
                .param(tenant)
                .query(UUID.class)
                .list();
        Map<UUID, ExternalRouting.Connections> connections = externalRouting.of(ids);
        return vpcs.holding(ids).stream()
                .mapToLong(vpc -> counter.reserved(vpc, peersOf(vpc, connections)))
                .sum();
    }

    private static List<Vpc> peersOf(Vpc vpc, Map<UUID, ExternalRouting.Connections> connections) {
        return connections.getOrDefault(vpc.id(), ExternalRouting.Connections.NOTHING).peers().stream()
                .map(ExternalRouting.Peer::vpc)
                .toList();
    }
}
