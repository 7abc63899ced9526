package dev.weft.assurance.telemetry.links;

import dev.weft.assurance.telemetry.Reading;
import dev.weft.domain.ethernet.CableEndpoint;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a link is. A tenant is told nothing that names a switch.
 *
 * @param name for people: "gpu001 backend 3", or both ends of a cable between switches
 * @param upper the switch's end of a server's cable, or the spine's
 * @param conditions all that hold; none if it is well, or if nothing is known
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
    /** Worst first. */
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
