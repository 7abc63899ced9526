package dev.weft.domain.infiniband;

import dev.weft.platform.net.Guid;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Supplies the desired partition memberships. The service that manages instances implements it. */
public interface PartitionIntent {
    /**
     * The desired membership of one node's ports.
     *
     * @param guids every GUID that the node has or has had while this tenant held it
     * @param joining those of the GUIDs that should be in the tenant's partition
     */
    record DesiredMembership(String tenant, String project, String node, List<Guid> guids, List<Guid> joining) {}

    /** Returns the current desired membership of each of these instances that has a node. */
    Map<UUID, DesiredMembership> render(Set<UUID> subjects);

    /** Returns the desired memberships of all the tenant's servers. */
    List<DesiredMembership> of(String tenant);

    /** Returns the tenant of every GUID whose node a tenant has or is about to get. */
    Map<Guid, String> tenantsByGuid();

    /** Records, in the caller's transaction, whether the instance's GUIDs are wanted in its tenant's partition. */
    void setWanted(UUID instanceId, boolean inPartition);
}
