package dev.weft.domain.infiniband;

import dev.weft.platform.net.Guid;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** What the features want of the partitions. */
public interface PartitionIntent {
    /**
     * @param guids every GUID that the node has or has had while this tenant held it
     * @param joining those of them that are wanted in the tenant's partition
     */
    record DesiredMembership(String tenant, String project, String node, List<Guid> guids, List<Guid> joining) {}

    /** The present wish of each subject that holds a node. */
    Map<UUID, DesiredMembership> render(Set<UUID> subjects);

    /** The wishes of all the tenant's servers. */
    List<DesiredMembership> of(String tenant);

    /** Records, in the caller's transaction, whether the instance's GUIDs are wanted in its tenant's partition. */
    void setWanted(UUID instanceId, boolean inPartition);
}
