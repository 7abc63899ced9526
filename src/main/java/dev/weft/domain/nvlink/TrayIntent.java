package dev.weft.domain.nvlink;

import java.util.Collection;
import java.util.List;
import java.util.UUID;

/** Says who holds the nodes. The service that manages instances implements it. */
public interface TrayIntent {
    /**
     * The instance that holds a node.
     *
     * @param wanted whether the node's GPUs should be in the tenant's partition now
     * @param connected whether they may be. It is true from before they join until their removal has been read back
     * @param mayRun whether the tenant's system may be running on the node
     * @param ready whether the node has been handed over, and no flow is changing it
     */
    record Holder(
            UUID instanceId,
            String tenant,
            String project,
            String node,
            boolean wanted,
            boolean connected,
            boolean mayRun,
            boolean ready) {}

    /** Returns those of the instances that have a node. */
    List<Holder> holders(Collection<UUID> instanceIds);

    /** Records, in the caller's transaction, whether the instance's GPUs are wanted in its tenant's partition. */
    void setWanted(UUID instanceId, boolean inPartition);
}
