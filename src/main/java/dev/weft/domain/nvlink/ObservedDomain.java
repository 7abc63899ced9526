package dev.weft.domain.nvlink;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.weft.platform.net.TrayPosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What the controller of one NVLink domain holds.
 *
 * @param gpus the tray of each listed GPU. A controller may leave out the GPUs of a tray that is off
 */
public record ObservedDomain(Map<GpuUid, TrayPosition> gpus, List<GpuPartition> partitions) {
    Optional<GpuPartition> partitionOf(GpuUid gpu) {
        return partitions.stream()
                .filter(partition -> partition.members().contains(gpu))
                .findFirst();
    }

    Set<GpuUid> gpusAt(TrayPosition position) {
        return gpus.keySet().stream()
                .filter(gpu -> position.covers(requireNonNull(gpus.get(gpu))))
                .collect(toCollection(TreeSet::new));
    }

    /** Returns the state that the change would leave. */
    ObservedDomain after(GpuChange change) {
        List<GpuPartition> next = new ArrayList<>(partitions);
        GpuPartition old =
                next.stream().filter(change.partition()::isSameAs).findFirst().orElse(change.partition());
        next.remove(old);
        Set<GpuUid> members = new TreeSet<>(old.members());
        if (change.action().isRemoval()) {
            members.removeAll(change.gpus());
        } else {
            members.addAll(change.gpus());
        }
        if (change.action() != GpuChange.Action.DELETE) {
            next.add(old.with(members));
        }
        return new ObservedDomain(gpus, next);
    }
}
