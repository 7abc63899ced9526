package dev.weft.core.isolation;

import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Node;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * What all domains need to know of the database at one moment.
 *
 * @param nodes the inventory, by name
 * @param assignments by the name of the node
 * @param awaited by target, the resources for which a flow is waiting on that target
 * @param abandoned by target, the resources for which a clean-up is waiting on that target, perhaps for ever
 */
public record SiteState(
        Instant at,
        Map<String, Node> nodes,
        Map<String, NodeAssignment> assignments,
        Map<String, Set<UUID>> awaited,
        Map<String, Set<UUID>> abandoned) {

    /** Reads the state from the services' tables, which the core does not know. */
    public interface Loader {

        /** Runs in the caller's transaction. */
        SiteState load();

        /** The removals from these targets that were abandoned, and that no read has confirmed since. */
        List<Gap> unconfirmedRemovals(List<String> targets);
    }

    public boolean isAwaited(String target, UUID resourceId) {
        return awaited.getOrDefault(target, Set.of()).contains(resourceId);
    }

    public boolean isAbandoned(String target, UUID resourceId) {
        return abandoned.getOrDefault(target, Set.of()).contains(resourceId);
    }

    /** Those of these resources for which a flow is waiting on the target. */
    public Set<UUID> awaitedAmong(String target, Collection<UUID> resourceIds) {
        return resourceIds.stream().filter(id -> isAwaited(target, id)).collect(toSet());
    }

    public List<NodeAssignment> assignmentsOf(String tenant) {
        return assignments.values().stream()
                .filter(assignment -> assignment.tenant().equals(tenant))
                .toList();
    }
}
