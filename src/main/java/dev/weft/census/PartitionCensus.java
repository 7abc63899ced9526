package dev.weft.census;

import static java.util.Objects.requireNonNull;

import dev.weft.infiniband.InfinibandDriver;
import dev.weft.infiniband.InfinibandFabric;
import dev.weft.infiniband.Partition;
import dev.weft.infiniband.Partitions;
import dev.weft.net.PKey;
import dev.weft.pool.Slot;
import dev.weft.site.Site;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Counts the partitions in the tenants' range. */
@Component
record PartitionCensus(Optional<InfinibandDriver> driver, Partitions partitions, Site site) implements Census {

    @Override
    public String device() {
        return InfinibandFabric.NAME;
    }

    @Override
    public List<Stray> take() {
        Set<PKey> known = new HashSet<>(partitions.all().values());
        Map<PKey, Partition> held = driver.map(ufm -> ufm.partitions(false)).orElse(Map.of());
        known.addAll(partitions.all().values());
        return held.entrySet().stream()
                .filter(partition -> requireNonNull(site.pools().pkeys()).contains(partition.getKey())
                        && !known.contains(partition.getKey()))
                .map(partition -> Stray.of(
                        Slot.of(partition.getKey()),
                        partition.getValue().members().size() + " GUIDs"))
                .toList();
    }
}
