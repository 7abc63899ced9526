package dev.weft.service.instance;

import dev.weft.core.isolation.NodeAttachment;
import dev.weft.core.sync.SyncCommand;
import dev.weft.domain.infiniband.PartitionTarget;
import dev.weft.domain.infiniband.Partitions;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Puts an instance's GUIDs into its tenant's partition, and takes them out. */
@Component
record PartitionAttachment(Instances instances, Partitions partitions) implements NodeAttachment {

    @Override
    public String target() {
        return PartitionTarget.NAME;
    }

    @Override
    public void reserveFor(String tenant) {
        partitions.reserve(tenant);
    }

    @Override
    public SyncCommand attach(UUID instanceId) {
        instances.stagePartition(instanceId, true);
        return new SyncCommand(target(), instanceId, false);
    }

    @Override
    public SyncCommand detach(UUID instanceId) {
        instances.stagePartition(instanceId, false);
        return new SyncCommand(target(), instanceId, true);
    }
}
