package dev.weft.domain.nvlink;

import dev.weft.core.inventory.Hardware;
import dev.weft.core.isolation.NodeAttachment;
import dev.weft.core.sync.SyncCommand;
import java.util.UUID;

/** Puts an instance's GPUs into its tenant's partition, and parks them again. */
record GpuAttachment(TrayIntent intent) implements NodeAttachment {
    @Override
    public String target() {
        return NvlinkDriver.TARGET;
    }

    @Override
    public String noun() {
        return "NVLink partition";
    }

    @Override
    public boolean appliesTo(Hardware node) {
        return node.nvlinkDomain() != null;
    }

    @Override
    public SyncCommand attach(UUID instanceId) {
        intent.setWanted(instanceId, true);
        return new SyncCommand(target(), instanceId, false);
    }

    @Override
    public SyncCommand detach(UUID instanceId) {
        intent.setWanted(instanceId, false);
        return new SyncCommand(target(), instanceId, true);
    }
}
