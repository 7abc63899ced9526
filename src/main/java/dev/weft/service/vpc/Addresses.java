package dev.weft.service.vpc;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.weft.platform.audit.AuditEntry;
import dev.weft.platform.audit.AuditTrail;
import dev.weft.platform.database.Json;
import dev.weft.platform.database.PagedQuery;
import dev.weft.platform.database.Row;
import dev.weft.platform.database.StorageUsage;
import dev.weft.platform.http.Labels;
import dev.weft.platform.http.Names;
import dev.weft.platform.http.Page;
import dev.weft.platform.http.Paging;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Ip;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * Reserves addresses in a subnet, for a VIP or a host that the tenant runs. A subnet cannot be deleted while it has
 * any.
 */
@Service
public class Addresses {

    /** @param holder the instance or cluster that has the address, or null if the address was reserved directly */
    public record Address(
            UUID id, UUID subnetId, Ip address, @Nullable UUID holder, String name, Labels labels, Instant createdAt) {}

    public record Holder(UUID id, String name) {}

    /** @param address by default, the lowest free address that no ACL rule or public address targets */
    public record NewAddress(
            String name, @Nullable Ip address, @Nullable Labels labels) {

        public NewAddress {
            Names.check(name, "name");
        }
    }

    private static final Row.Reader<Address> ADDRESS = row -> new Address(
            row.id("id"),
            row.id("subnet_id"),
            Ip.of(row.text("address")),
            row.idOrNull("holder"),
            row.text("name"),
            row.json("labels", Labels.class),
            row.time("created_at"));

    private static final int MOST_RESERVED = 4096;
    private static final String RESERVED = "a VPC's reserved addresses";

    private final JdbcClient db;
    private final Vpcs vpcs;
    private final OpenAddresses open;
    private final AuditTrail audit;

    Addresses(JdbcClient db, Vpcs vpcs, OpenAddresses open, AuditTrail audit) {
        this.db = db;
        this.vpcs = vpcs;
        this.open = open;
        this.audit = audit;
    }

    @Transactional
    public Address reserve(Caller caller, UUID subnetId, NewAddress request) {
        Vpc vpc = vpcs.lockOfSubnet(caller.require(Permission.CHANGE_NETWORKS), subnetId);
        Subnet subnet = vpc.subnet(subnetId);
        subnet.requireReady();
        Ip ip = request.address() == null ? lowestFree(subnet, 1, null).get(0) : request.address();
        Address address = insert(subnet, ip, null, request.name(), Labels.orNone(request.labels()), "address");
        StorageUsage all = StorageUsage.of(
                db, "address WHERE holder IS NULL AND subnet_id IN (SELECT id FROM subnet WHERE vpc_id = ?)", vpc.id());
        all.requireRowsAtMost(MOST_RESERVED, RESERVED);
        if (!address.labels().values().isEmpty()) {
            all.requireLabelsToFit(RESERVED);
        }
        record(caller, "address.reserve", vpc, address, List.of());
        return address;
    }

    /**
     * Reserves one specific address, for a host that already has it or asks for it. The caller holds the VPC's lock.
     */
    @Transactional(propagation = Propagation.MANDATORY)
    public void holdJust(Subnet subnet, Holder holder, Ip ip, String field) {
        insert(subnet, ip, holder.id(), holder.name(), Labels.NONE, field);
    }

    private Address insert(Subnet subnet, Ip ip, @Nullable UUID holder, String name, Labels labels, String field) {
        if (!subnet.cidr().hasHost(ip) || ip.equals(subnet.gateway())) {
            throw new InvalidValue(field, ip + " is not a host address of " + subnet.cidr() + ", or is its gateway");
        }
        return db.sql("""
                INSERT INTO address (id, subnet_id, address, holder, name, labels) VALUES (?, ?, ?::inet, ?::uuid, ?, ?::jsonb)
                ON CONFLICT DO NOTHING RETURNING *""")
                .params(UUID.randomUUID(), subnet.id(), ip.toString(), holder, name, Json.write(labels))
                .query(ADDRESS)
                .optional()
                .orElseThrow(() -> new Refusal(Problem.IN_USE, field, ip + " is already held"));
    }

    @Transactional
    public void release(Caller caller, UUID subnetId, UUID id) {
        Vpc vpc = vpcs.ofSubnet(caller.require(Permission.CHANGE_NETWORKS), subnetId);
        Address address = db.sql("DELETE FROM address WHERE subnet_id = ? AND id = ? RETURNING *")
                .params(subnetId, id)
                .query(ADDRESS)
                .optional()
                .orElseThrow(() -> Refusal.notFound("address", id));
        if (address.holder() != null) {
            throw new Refusal(
                    Problem.IN_USE, address.address() + " belongs to " + address.name() + ", and is released with it");
        }
        record(caller, "address.release", vpc, address, open.warnings(List.of(address)));
    }

    public Address get(Caller caller, UUID subnetId, UUID id) {
        vpcs.ofSubnet(caller.require(Permission.READ_NETWORKS), subnetId);
        return db.sql("SELECT * FROM address WHERE subnet_id = ? AND id = ?")
                .params(subnetId, id)
                .query(ADDRESS)
                .optional()
                .orElseThrow(() -> Refusal.notFound("address", id));
    }

    public Page<Address> list(Caller caller, UUID subnetId, Paging paging) {
        Subnet subnet = vpcs.ofSubnet(caller.require(Permission.READ_NETWORKS), subnetId)
                .subnet(subnetId);
        return new PagedQuery("address").where("subnet_id", subnet.id()).page(db, paging, ADDRESS);
    }

    /**
     * Reserves the lowest free addresses for instances or a cluster. The caller holds the VPC's lock.
     *
     * @param field the request field that the refusal names if the subnet has too few free addresses
     */
    @Transactional(propagation = Propagation.MANDATORY)
    public List<Ip> hold(Subnet subnet, List<Holder> holders, String field) {
        List<Ip> free = lowestFree(subnet, holders.size(), field);
        db.sql("""
        INSERT INTO address (id, subnet_id, labels, address, holder, name)
        SELECT gen_random_uuid(), ?, '{}', * FROM unnest(?::inet[], ?::uuid[], ?::text[])""")
                .param(subnet.id())
                .param(free.stream().map(Ip::toString).toArray(String[]::new))
                .param(holders.stream().map(Holder::id).toArray(UUID[]::new))
                .param(holders.stream().map(Holder::name).toArray(String[]::new))
                .update();
        return free;
    }

    /**
     * Returns a warning for each address of these holders that an ACL rule or public address still targets after its
     * release.
     */
    public List<String> leftOpenBy(Collection<UUID> holders) {
        return open.warnings(db.sql("SELECT * FROM address WHERE holder = ANY(?) ORDER BY address")
                .param(holders.toArray(UUID[]::new))
                .query(ADDRESS)
                .list());
    }

    public void releaseAllOf(UUID holder) {
        db.sql("DELETE FROM address WHERE holder = ?").param(holder).update();
    }

    void requireUnused(Subnet subnet) {
        List<Address> held = heldIn(subnet);
        if (!held.isEmpty()) {
            throw new Refusal(
                    Problem.IN_USE,
                    "Subnet %s is in use: %s holds %s%s; delete or release what holds its addresses first"
                            .formatted(
                                    subnet.name(),
                                    held.get(0).name(),
                                    held.get(0).address(),
                                    held.size() > 1 ? ", and " + (held.size() - 1) + " more are held" : ""));
        }
    }

    private List<Ip> lowestFree(Subnet subnet, int count, @Nullable String field) {
        Set<Ip> held = heldIn(subnet).stream().map(Address::address).collect(toSet());
        Set<Ip> setAside = open.in(subnet).stream()
                .map(InboundAccess.Path::address)
                .filter(ip -> !held.contains(ip))
                .collect(toSet());
        List<Ip> free = Stream.iterate(subnet.cidr().first().plus(1), subnet.cidr()::hasHost, ip -> ip.plus(1))
                .filter(ip -> !held.contains(ip) && !setAside.contains(ip) && !ip.equals(subnet.gateway()))
                .limit(count)
                .toList();
        if (free.size() < count) {
            throw new Refusal(
                    Problem.POOL_EXHAUSTED,
                    field,
                    "Subnet " + subnet.name() + " has "
                            + (free.isEmpty()
                                    ? "no free address"
                                    : "room for " + free.size() + " of the " + count + " addresses needed")
                            + (setAside.isEmpty()
                                    ? ""
                                    : ". Rules or public addresses lead to " + setAside.size()
                                            + " more, which are given out only when asked for by name"));
        }
        return free;
    }

    private List<Address> heldIn(Subnet subnet) {
        return db.sql("SELECT * FROM address WHERE subnet_id = ? ORDER BY address")
                .param(subnet.id())
                .query(ADDRESS)
                .list();
    }

    private void record(Caller caller, String action, Vpc vpc, Address address, List<String> warnings) {
        audit.done(
                caller.actor(),
                action,
                AuditEntry.Subject.of(vpc.tenant(), address.id()),
                Stream.concat(Stream.of(vpc.path() + ": " + address.address()), warnings.stream())
                        .collect(joining(". ")));
    }
}
