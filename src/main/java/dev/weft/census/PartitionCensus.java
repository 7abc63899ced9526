package dev.weft.census;

import static java.util.Objects.requireNonNull;

import dev.weft.infiniband.InfinibandDriver;
import dev.weft.infiniband.InfinibandFabric;
import dev.weft.infiniband.Partition;
import dev.weft.net.PKey;
import dev.weft.pool.Slot;
import dev.weft.site.Site;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Counts the partitions in the tenants' range. */
@Component
record PartitionCensus(Optional<InfinibandDriver> driver, JdbcClient db, Site site) implements Census {

    @Override
    public String device() {
        return InfinibandFabric.NAME;
    }

    /** No PKey is ever given back, so one look-up will do. */
    @Override
    public List<Stray> take() {
        Map<PKey, Partition> held = driver.map(ufm -> ufm.partitions(false)).orElse(Map.of());
        Set<Integer> known =
                db.sql("SELECT pkey FROM tenant_partition").query(Integer.class).set();
        return held.entrySet().stream()
                .filter(partition -> requireNonNull(site.pools().pkeys()).contains(partition.getKey())
                        && !known.contains(partition.getKey().value()))
                .map(partition -> Stray.of(
                        Slot.of(partition.getKey()),
                        partition.getValue().members().size() + " GUIDs"))
                .toList();
    }
}
