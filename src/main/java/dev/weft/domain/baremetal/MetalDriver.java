package dev.weft.domain.baremetal;

import dev.weft.platform.device.Fence;
import dev.weft.platform.device.Rejection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;

/** Translates between the neutral model and one bare-metal controller. It decides nothing. */
public interface MetalDriver {
    /** Its name as a target of syncs. */
    String TARGET = "metal";

    enum Action {
        CLAIM,
        UNCLAIM,
        ENABLE_WIPING,
        POWER_OFF,
        POWER_ON,
        /** Writes the image and the first-boot configuration, and leaves the node off. */
        INSTALL,
        WIPE,
        PARK,
        OFFER
    }

    /** The controller is wiping as many nodes as it may at once, which can take hours. */
    final class AtCapacity extends RuntimeException {
        public AtCapacity(String reason) {
            super(reason, null, false, false);
        }
    }

    /**
     * By name. A node that is not listed is unknown to the controller.
     *
     * @throws DeviceUnavailable when any could not be read
     */
    Map<String, Machine> observe(Set<String> nodes);

    /**
     * Starts an action, without waiting for it.
     *
     * @param firstBoot asked for only by an installation
     * @throws AtCapacity when a wipe must wait for others to end
     */
    Optional<Rejection> start(Action action, String node, UUID instance, Supplier<FirstBoot> firstBoot, Fence fence);
}
