package dev.weft.domain.nvlink;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One call to a domain's controller.
 *
 * @param node the node that the GPUs are in, or null if they are in none of the inventory or the call names no GPU
 * @param multicast whether a new partition asks for a share of the domain's multicast groups
 */
public record GpuChange(
        Action action, GpuPartition partition, @Nullable String node, Set<GpuUid> gpus, boolean multicast) {
    public enum Action {
        REMOVE,
        DELETE,
        CREATE,
        ADD;

        boolean isRemoval() {
            return this == REMOVE || this == DELETE;
        }
    }

    /** Stays the same whether this change or another request's creates the partition. */
    String id() {
        return action.isRemoval() ? action + " " + partition.id() + " " + gpus : "ADD " + partition.name() + " " + gpus;
    }

    public String summary() {
        String what = node == null ? "the GPUs " + gpus : "the GPUs of " + node;
        return switch (action) {
            case REMOVE -> "Remove " + what + " from " + partition;
            case DELETE -> "Delete " + partition;
            case CREATE -> "Create " + partition + " with " + what;
            case ADD -> "Add " + what + " to " + partition;
        };
    }
}
