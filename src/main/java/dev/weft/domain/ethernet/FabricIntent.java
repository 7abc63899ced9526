package dev.weft.domain.ethernet;

import dev.weft.core.inventory.Fabric;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** What a feature wants of the Ethernet fabrics. */
public interface FabricIntent {
    /** The present goal of each subject that is this feature's on that fabric, from one consistent reading. */
    Map<UUID, DesiredState> render(Fabric fabric, Set<UUID> subjects);
}
