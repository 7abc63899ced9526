package dev.weft.domain.infiniband;

import dev.weft.platform.device.Fence;
import dev.weft.platform.device.Rejection;
import dev.weft.platform.net.PKey;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Translates between the neutral model and one manager of the fabric. A failed read throws {@link DeviceUnavailable}. */
public interface InfinibandDriver {
    /** Every partition that has members, but for the default one. */
    Map<PKey, Partition> partitions(boolean withQos);

    /** What defeats the partitions, or cannot be shown not to. */
    List<Preflight.Finding> weaknesses();

    Topology topology();

    /** Removes, then adds, then sets QoS. Returns what was turned down, by the changes' owners. */
    List<Rejection> apply(Collection<PartitionChange> changes, Fence fence);
}
