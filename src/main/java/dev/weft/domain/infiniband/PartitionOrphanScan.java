package dev.weft.domain.infiniband;

import static java.util.Objects.requireNonNull;

import dev.weft.core.isolation.Orphan;
import dev.weft.core.isolation.OrphanScan;
import dev.weft.core.pool.PoolValue;
import dev.weft.platform.net.PKey;
import dev.weft.platform.site.Site;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the partitions in the tenants' PKey range that belong to no known tenant. */
record PartitionOrphanScan(InfinibandService fabric, Partitions partitions, Site site) implements OrphanScan {

    @Override
    public String device() {
        return PartitionTarget.NAME;
    }

    @Override
    public List<Orphan> findOrphans() {
        Set<PKey> known = new HashSet<>(partitions.all().values());
        Map<PKey, Partition> held = fabric.isConfigured() ? fabric.partitions() : Map.of();
        known.addAll(partitions.all().values());
        return held.entrySet().stream()
                .filter(partition -> requireNonNull(site.pools().pkeys()).contains(partition.getKey())
                        && !known.contains(partition.getKey()))
                .map(partition -> Orphan.of(
                        PoolValue.of(partition.getKey()),
                        partition.getValue().members().size() + " GUIDs"))
                .toList();
    }
}
