package dev.weft.service.vpc;

import dev.weft.platform.database.Json;
import dev.weft.platform.database.PagedQuery;
import dev.weft.platform.database.Row;
import dev.weft.platform.http.Labels;
import dev.weft.platform.http.Page;
import dev.weft.platform.http.Paging;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.service.vpc.PrecreatedNetwork.Availability;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The stored pre-created networks. */
@Repository
public class PrecreatedNetworks {

    private static final Row.Reader<PrecreatedNetwork> NETWORK = row -> new PrecreatedNetwork(
            row.id("id"),
            row.text("reference"),
            row.constant("status", Availability.class),
            row.constant("perimeter", Perimeter.class),
            row.json("backing", Backing.class),
            List.of(row.json("segments", PrecreatedNetwork.RegisteredSegment[].class)),
            row.json("labels", Labels.class),
            row.time("checked_at"));

    private final JdbcClient db;

    PrecreatedNetworks(JdbcClient db) {
        this.db = db;
    }

    public PrecreatedNetwork get(String reference) {
        return db.sql("SELECT * FROM precreated_network WHERE reference = ?")
                .param(reference)
                .query(NETWORK)
                .optional()
                .orElseThrow(() -> unknown(reference));
    }

    /** A tenant sees only the free ones. */
    public PrecreatedNetwork get(Caller caller, String reference) {
        caller.require(Permission.READ_NETWORKS);
        PrecreatedNetwork network = get(reference);
        if (!caller.seesDevices() && network.status() != Availability.AVAILABLE) {
            throw unknown(reference);
        }
        return network;
    }

    /** A tenant sees only the free ones. */
    public Page<PrecreatedNetwork> list(Caller caller, @Nullable Availability status, Paging paging) {
        caller.require(Permission.READ_NETWORKS);
        return new PagedQuery("precreated_network")
                .where("status", status)
                .where("status", caller.seesDevices() ? null : Availability.AVAILABLE)
                .page(db, paging, NETWORK);
    }

    /** Allocates the named network, or any free one if the reference is null. */
    PrecreatedNetwork take(@Nullable String reference) {
        String take = "UPDATE precreated_network SET status = 'ALLOCATED' WHERE status = 'AVAILABLE' AND ";
        if (reference == null) {
            return db.sql(take + """
                    id = (SELECT id FROM precreated_network WHERE status = 'AVAILABLE'
                          ORDER BY checked_at, seq LIMIT 1 FOR UPDATE SKIP LOCKED)
                    RETURNING *""")
                    .query(NETWORK)
                    .optional()
                    .orElseThrow(() -> new Refusal(
                            Problem.POOL_EXHAUSTED,
                            "source",
                            "no pre-created network is free; give subnets for a new VPC instead"));
        }
        return db.sql(take + "reference = ? RETURNING *")
                .param(reference)
                .query(NETWORK)
                .optional()
                .orElseThrow(() -> taken(reference));
    }

    /** Returns the networks that no VPC uses. */
    List<PrecreatedNetwork> idle() {
        return db.sql(
                        "SELECT * FROM precreated_network p WHERE NOT EXISTS (SELECT FROM vpc WHERE reference = p.reference)")
                .query(NETWORK)
                .list();
    }

    /**
     * Marks an idle network as available or quarantined. Returns false and changes nothing if a VPC has used the
     * network since it was read, or if a concurrent check has given it the opposite status.
     */
    boolean judgeIdle(PrecreatedNetwork asRead, boolean fit) {
        return db.sql("""
                UPDATE precreated_network p SET status = :verdict
                WHERE id = :id AND status IN (:read, :verdict) AND checked_at = :checked::timestamptz
                  AND NOT EXISTS (SELECT FROM vpc WHERE reference = p.reference)""")
                        .param("verdict", (fit ? Availability.AVAILABLE : Availability.QUARANTINED).name())
                        .param("id", asRead.id())
                        .param("read", asRead.status().name())
                        .param("checked", asRead.checkedAt().toString())
                        .update()
                == 1;
    }

    void markAdopted(String reference) {
        db.sql("UPDATE precreated_network SET adopted = true WHERE reference = ?")
                .param(reference)
                .update();
    }

    boolean isAdopted(String reference) {
        return db.sql("SELECT adopted FROM precreated_network WHERE reference = ?")
                .param(reference)
                .query(Boolean.class)
                .single();
    }

    /**
     * Makes the network available again. An adopted network is unregistered instead, because the firewall may still
     * have its tenant's rules, and in that case its ID is returned.
     */
    Optional<UUID> giveBack(String reference) {
        setStatus(reference, Availability.AVAILABLE);
        return db.sql("DELETE FROM precreated_network WHERE reference = ? AND adopted RETURNING id")
                .param(reference)
                .query(UUID.class)
                .optional();
    }

    void setStatus(String reference, Availability status) {
        db.sql("""
                UPDATE precreated_network SET status = :status,
                  checked_at = CASE WHEN :status = 'AVAILABLE' THEN now() ELSE checked_at END
                WHERE reference = :reference""").param("status", status.name()).param("reference", reference).update();
    }

    PrecreatedNetwork insert(
            UUID id, Registration request, Backing backing, List<PrecreatedNetwork.RegisteredSegment> segments) {
        return db.sql("""
                INSERT INTO precreated_network (id, reference, vrf, status, perimeter, backing, segments, labels)
                VALUES (?, ?, ?, 'AVAILABLE', ?, ?::jsonb, ?::jsonb, ?::jsonb) ON CONFLICT DO NOTHING RETURNING *""")
                .params(
                        id,
                        request.reference(),
                        backing.vrf(),
                        (request.isOpen() ? Perimeter.OPEN : Perimeter.CLOSED).name())
                .params(Json.write(backing), Json.write(segments), Json.write(Labels.orNone(request.labels())))
                .query(NETWORK)
                .optional()
                .orElseThrow(() -> new Refusal(
                        Problem.DUPLICATE_NAME,
                        "reference",
                        "the reference " + request.reference() + " or the VRF " + backing.vrf()
                                + " is already registered"));
    }

    PrecreatedNetwork deleteFree(String reference) {
        return db.sql("""
                DELETE FROM precreated_network p WHERE reference = ? AND status <> 'ALLOCATED'
                  AND NOT EXISTS (SELECT FROM vpc WHERE reference = p.reference) RETURNING *""").param(reference).query(NETWORK).optional().orElseThrow(() -> taken(reference));
    }

    private Refusal taken(String reference) {
        return new Refusal(
                Problem.IN_USE,
                "reference",
                "the pre-created network " + get(reference).reference() + " is not free");
    }

    private static Refusal unknown(String reference) {
        return new Refusal(
                Problem.NOT_FOUND, "reference", "there is no pre-created network " + InvalidValue.quote(reference));
    }
}
