package dev.weft.domain.ethernet;

import dev.weft.core.inventory.Fabric;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Supplies a feature's desired state for the Ethernet fabrics. */
public interface FabricIntent {
    /**
     * Returns the current desired state on this fabric of each subject that belongs to this feature, from one
     * consistent read of the database.
     */
    Map<UUID, DesiredState> render(Fabric fabric, Set<UUID> subjects);
}
