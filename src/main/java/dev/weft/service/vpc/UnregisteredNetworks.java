package dev.weft.service.vpc;

import dev.weft.core.pool.PoolValue;
import dev.weft.core.pool.Pools;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.platform.database.Row;
import dev.weft.platform.net.L2Vni;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/**
 * Tracks the pre-created networks that have been unregistered. They stay on the fabric, so a VPC that got one of their
 * VNIs would share their traffic. Their IDs are therefore quarantined until the networks are deleted from the fabric or
 * registered again.
 */
@Repository
@Transactional
public class UnregisteredNetworks {
    private record RetainedIds(UUID id, List<PoolValue> vnis) {}

    private static final Row.Reader<RetainedIds> KEPT = row -> new RetainedIds(
            row.id("id"),
            row.texts("vnis").stream()
                    .map(vni -> PoolValue.of(new L2Vni(Integer.parseInt(vni))))
                    .toList());

    /**
     * An SQL condition that takes a VRF's name and VNIs. It selects the rows that the VRF replaces: the one with its
     * name, and those whose VRF is gone and that have one of its VNIs.
     */
    private static final String SUCCEEDED_BY = "(vrf = ? OR (vrf IS NULL AND vnis && ?::bigint[]))";

    private final JdbcClient db;
    private final Pools pools;

    UnregisteredNetworks(JdbcClient db, Pools pools) {
        this.db = db;
        this.pools = pools;
    }

    void add(PrecreatedNetwork network) {
        insert(
                network.id(),
                network.backing().vrf(),
                Stream.concat(
                                Stream.of(PoolValue.of(network.backing().l3Vni())),
                                network.segments().stream()
                                        .map(segment ->
                                                PoolValue.of(segment.ids().vni())))
                        .toList());
    }

    /** Quarantines the IDs of a segment that may stay on the fabric, until a sweep no longer finds its VNI there. */
    public void addSegment(UUID owner, L2Vni vni) {
        insert(owner, null, List.of(PoolValue.of(vni)));
    }

    private void insert(UUID id, @Nullable String vrf, List<PoolValue> vnis) {
        db.sql("INSERT INTO unregistered_network (id, vrf, vnis) VALUES (?, ?::text, ?::bigint[])")
                .params(id, vrf, vnisAmong(vnis))
                .update();
        pools.quarantineFabricIds(id);
    }

    /** Returns the owner under which the pools have quarantined the IDs of this VRF, if it was unregistered earlier. */
    Optional<UUID> ownerOf(String vrf, Set<PoolValue> poolValues) {
        return db.sql("SELECT id FROM unregistered_network WHERE " + SUCCEEDED_BY + " ORDER BY vrf LIMIT 1")
                .params(vrf, vnisAmong(poolValues))
                .query(UUID.class)
                .optional();
    }

    /**
     * Frees the VRF's IDs so that the same transaction can claim them again. VNIs that the VRF no longer uses stay
     * quarantined.
     */
    void forget(String vrf, Set<PoolValue> claimed) {
        List<RetainedIds> forgotten = db.sql(
                        "DELETE FROM unregistered_network WHERE " + SUCCEEDED_BY + " RETURNING id, vnis::text[]")
                .params(vrf, vnisAmong(claimed))
                .query(KEPT)
                .list();
        for (RetainedIds kept : forgotten) {
            pools.release(kept.id());
            List<PoolValue> left =
                    kept.vnis().stream().filter(vni -> !claimed.contains(vni)).toList();
            if (!left.isEmpty()) {
                left.forEach(vni -> pools.claim(vni, kept.id()));
                insert(kept.id(), null, left);
            }
        }
    }

    /**
     * Frees the IDs of each network whose VRF and VNIs no longer appear on the fabric. It does nothing unless every
     * switch was read.
     */
    public void forgetDeleted(List<ObservedObject> reading, Instant began) {
        if (reading.stream().anyMatch(seen -> seen.object() instanceof FabricObject.UnknownState)) {
            return;
        }
        db.sql(
                        "UPDATE unregistered_network SET vrf = NULL WHERE vrf IS NOT NULL AND vrf <> ALL(?) AND at < ?::timestamptz")
                .param(reading.stream()
                        .map(seen -> seen.object().vrf())
                        .distinct()
                        .toArray(String[]::new))
                .param(began.toString())
                .update();
        List<PoolValue> carried = reading.stream()
                .flatMap(seen -> Stream.concat(Stream.of(seen.object()), Stream.ofNullable(seen.definition())))
                .flatMap(UnregisteredNetworks::vniOf)
                .toList();
        db.sql(
                        "DELETE FROM unregistered_network WHERE vrf IS NULL AND NOT vnis && ?::bigint[] AND at < ?::timestamptz RETURNING id")
                .params(vnisAmong(carried), began.toString())
                .query(UUID.class)
                .list()
                .forEach(pools::release);
    }

    private static Stream<PoolValue> vniOf(FabricObject object) {
        if (object instanceof FabricObject.Vrf vrf) {
            return Stream.of(PoolValue.of(vrf.vni()));
        }
        return object instanceof FabricObject.Segment segment ? Stream.of(PoolValue.of(segment.vni())) : Stream.empty();
    }

    private static Long[] vnisAmong(Collection<PoolValue> poolValues) {
        return poolValues.stream()
                .filter(PoolValue::isVni)
                .map(PoolValue::value)
                .distinct()
                .toArray(Long[]::new);
    }
}
