package dev.weft.domain.nvlink;

import java.util.Set;

/**
 * A set of GPUs that can reach each other's memory.
 *
 * @param byLocation whether its members are slots and not GPUs, so that a replacement tray may join it unasked
 * @param vacantSlots how many of those slots have no listed GPU, so that their GPUs are missing from {@code members}
 */
public record GpuPartition(int id, String name, Set<GpuUid> members, boolean byLocation, int vacantSlots) {
    /** The partition that holds every GPU of a new domain. Its name varies, so it is known by this ID alone. */
    public static final int DEFAULT_ID = 32766;

    /** The ID of a partition that a plan has yet to create. */
    private static final int PLANNED_ID = 0;

    public boolean isDefault() {
        return id == DEFAULT_ID;
    }

    static GpuPartition planned(String name) {
        return new GpuPartition(PLANNED_ID, name, Set.of(), false, 0);
    }

    /** Whether the partition was read from the controller, and so has an ID. */
    public boolean exists() {
        return id != PLANNED_ID;
    }

    boolean isSameAs(GpuPartition other) {
        return id == other.id && name.equals(other.name);
    }

    boolean isEmpty() {
        return members.isEmpty() && vacantSlots == 0;
    }

    GpuPartition with(Set<GpuUid> next) {
        return new GpuPartition(id, name, next, byLocation, vacantSlots);
    }

    @Override
    public String toString() {
        return isDefault() ? "the default partition" : "partition " + (name.isEmpty() ? Integer.toString(id) : name);
    }
}
