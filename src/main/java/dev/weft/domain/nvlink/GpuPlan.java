package dev.weft.domain.nvlink;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The changes that put some trays' GPUs where they belong, and clear some tenants' partitions of other GPUs. A controller
 * cannot move a GPU, so the changes come in rounds with a read after each: removals, then deletions, then additions.
 *
 * @param trays the trays to place. One that Weft has doubts about is only taken out of its tenant's partition
 */
record GpuPlan(List<Tray> trays, Set<String> tenants) {
    static final int ROUNDS = 3;

    /** The plan for a request, whose subject is an instance or the domain itself. */
    static GpuPlan of(DomainView view, UUID subject) {
        return view.desired()
                .trayOf(subject)
                .map(tray -> new GpuPlan(
                        List.of(tray), Set.of(requireNonNull(tray.holder()).tenant())))
                .orElseGet(() -> new GpuPlan(
                        view.desired().trays().stream()
                                .filter(tray -> isUnparked(view, tray) || isLeftBehind(view, tray))
                                .toList(),
                        Set.copyOf(view.desired().tenants())));
    }

    /**
     * Joins the plans of a batch, parks the domain's idle trays, and places those that are about to ask. That empties the default partition, which
     * holds all multicast groups for as long as it exists. The requests do not wait for the idle trays.
     */
    static GpuPlan ofBatch(DomainView view, Collection<UUID> subjects) {
        Stream<UUID> early = view.desired().trays().stream()
                .filter(tray -> isAboutToJoin(view, tray))
                .map(tray -> requireNonNull(tray.holder()).instanceId());
        List<GpuPlan> plans = Stream.concat(subjects.stream(), early)
                .distinct()
                .map(subject -> of(view, subject))
                .toList();
        return new GpuPlan(
                Stream.concat(
                                view.desired().trays().stream().filter(tray -> isUnparked(view, tray)),
                                plans.stream().flatMap(plan -> plan.trays.stream()))
                        .distinct()
                        .toList(),
                plans.stream().flatMap(plan -> plan.tenants.stream()).collect(toCollection(TreeSet::new)));
    }

    /** Whether a tray that is still in the default partition will soon ask for its tenant's, and has not been powered on. */
    private static boolean isAboutToJoin(DomainView view, Tray tray) {
        return tray.holder() != null
                && tray.holder().wanted()
                && !tray.holder().mayRun()
                && view.doubtAbout(tray).isEmpty()
                && view.partitionsOf(tray).stream().anyMatch(GpuPartition::isDefault);
    }

    /** Whether an idle tray has a GPU in the default partition or in none, and no GPU in anybody's partition. */
    static boolean isUnparked(DomainView view, Tray tray) {
        return canBeParked(view, tray)
                && view.partitionsOf(tray).stream()
                        .allMatch(partition ->
                                partition.isDefault() || partition.name().equals(tray.parkingName()));
    }

    /** Whether an idle tray has a GPU in another of Weft's partitions than its own. */
    static boolean isLeftBehind(DomainView view, Tray tray) {
        return canBeParked(view, tray)
                && view.partitionsOf(tray).stream()
                        .anyMatch(partition ->
                                view.isWefts(partition) && !partition.name().equals(tray.parkingName()));
    }

    private static boolean canBeParked(DomainView view, Tray tray) {
        return tray.isIdle()
                && view.doubtAbout(tray).isEmpty()
                && !view.destinationOf(tray).members().containsAll(view.listedIn(tray));
    }

    /** Returns the changes that can be made before the next read. Empty if nothing is left to do. */
    List<GpuChange> nextRound(DomainView view) {
        List<GpuChange> removals = removals(view);
        if (!removals.isEmpty()) {
            return removals;
        }
        List<GpuChange> deletions = view.partitions().stream()
                .filter(partition -> partition.isEmpty() && (partition.isDefault() || view.isWefts(partition)))
                .map(partition -> new GpuChange(GpuChange.Action.DELETE, partition, null, Set.of(), false))
                .toList();
        return deletions.isEmpty() ? additions(view) : deletions;
    }

    private List<GpuChange> removals(DomainView view) {
        List<GpuChange> changes = new ArrayList<>();
        for (GpuPartition partition : view.partitions()) {
            view.byNode(partition.members().stream().filter(gpu -> mustLeave(view, gpu, partition)))
                    .forEach((node, gpus) -> changes.add(
                            partition.members().equals(gpus)
                                            && partition.vacantSlots() == 0
                                            && partition.name().startsWith(DesiredDomain.PARKING_PREFIX)
                                    ? new GpuChange(
                                            GpuChange.Action.DELETE, partition, node.orElse(null), Set.of(), false)
                                    : new GpuChange(
                                            GpuChange.Action.REMOVE, partition, node.orElse(null), gpus, false)));
        }
        return changes;
    }

    private boolean mustLeave(DomainView view, GpuUid gpu, GpuPartition partition) {
        boolean isStray = tenants.stream()
                .anyMatch(tenant -> !view.belongsTo(gpu, tenant) && partition.isSameAs(view.partitionFor(tenant)));
        return isStray || trays.stream().anyMatch(tray -> mustLeaveToPlace(tray, view, gpu, partition));
    }

    private static boolean mustLeaveToPlace(Tray tray, DomainView view, GpuUid gpu, GpuPartition partition) {
        boolean isDestination = partition.isSameAs(view.destinationOf(tray));
        boolean isParking = tray.wantedBy().isEmpty();
        if (!view.gpusOf(tray).contains(gpu)) {
            // A tray is parked alone.
            return isDestination && isParking;
        }
        boolean mayMove = isParking || view.doubtAbout(tray).isEmpty();
        // A GPU that two nodes claim is taken out only of Weft's own partitions.
        return !isDestination
                && mayMove
                && (view.isWefts(partition) || view.trayOf(gpu).isPresent());
    }

    /** A GPU that is not listed is not parked, so that a dead tray cannot hold up its release. */
    private List<GpuChange> additions(DomainView view) {
        List<GpuChange> changes = new ArrayList<>();
        Set<String> created = new HashSet<>();
        for (Tray tray : trays) {
            GpuPartition destination = view.destinationOf(tray);
            boolean forTenant = tray.wantedBy().isPresent();
            Set<GpuUid> missing = new TreeSet<>(forTenant ? view.gpusOf(tray) : view.listedIn(tray));
            missing.removeAll(destination.members());
            if (!missing.isEmpty() && view.doubtAbout(tray).isEmpty()) {
                boolean isNew = !view.partitions().contains(destination) && created.add(destination.name());
                changes.add(new GpuChange(
                        isNew ? GpuChange.Action.CREATE : GpuChange.Action.ADD,
                        destination,
                        tray.node(),
                        missing,
                        forTenant));
            }
        }
        return changes;
    }
}
