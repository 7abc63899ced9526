package dev.weft.domain.nvlink;

import dev.weft.platform.device.Fence;
import dev.weft.platform.device.Rejection;
import java.util.Optional;
import java.util.Set;

/** Reads and changes the partitions of the site's NVLink domains. Each domain has a controller of its own. */
public interface NvlinkDriver {
    String TARGET = "nvlink";

    /** The domains that have a controller, by the names that the inventory gives them. */
    Set<String> domains();

    /** @throws DeviceUnavailable if the controller does not answer, is not ready, or contradicts itself */
    ObservedDomain observe(String domain);

    /**
     * Makes one change, which may not be repeated.
     *
     * @return the controller's refusal, if it refused
     * @throws DeviceUnavailable if it is unknown whether the change was made
     */
    Optional<Rejection> apply(String domain, GpuChange change, Fence fence);
}
