package dev.weft.assurance.telemetry.links;

import dev.weft.assurance.telemetry.Reading;
import dev.weft.platform.net.CableEndpoint;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The health of a link. The version that a tenant sees names no switch.
 *
 * @param name a display name: "gpu001 backend 3", or both ends of a cable between switches
 * @param upper the switch's end of a server's cable, or the spine's end of a cable between switches
 * @param conditions every problem that the link has; empty if it is healthy, or if nothing is known
 */
public record LinkState(
        String name,
        Network network,
        @Nullable String node,
        Health health,
        Set<Health> conditions,
        @Nullable CableEndpoint upper,
        @Nullable CableEndpoint lower,
        @Nullable Reading atUpper,
        @Nullable Reading atLower) {
    /** Ordered with the worst first. */
    public enum Health {
        DOWN,
        DROPPING,
        CONGESTED,
        OK,
        /** Neither end has reported within the window. */
        UNKNOWN
    }

    LinkState withoutReadings() {
        return new LinkState(name, network, node, health, conditions, upper, lower, null, null);
    }

    LinkState withoutDevices() {
        return new LinkState(name, network, node, health, conditions, null, lower, atUpper, atLower);
    }
}
