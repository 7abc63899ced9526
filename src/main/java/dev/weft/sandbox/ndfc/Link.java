package dev.weft.sandbox.ndfc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The attachment of a VRF or a network to one switch.
 *
 * @param state NDFC's word for it, until a deploy starts
 * @param onSwitch whether a deploy has ever pushed it
 * @param running the ports that the switch has in the network until the next deploy ends
 */
record Link(
        boolean attached,
        int vlan,
        List<String> ports,
        String freeform,
        String extension,
        String state,
        boolean onSwitch,
        List<String> running,
        @Nullable Deploy deploy) {
    /** Times are milliseconds since the epoch. */
    record Deploy(long startsAt, long endsAt, boolean fails) {}

    String stateAt(long now) {
        if (deploy == null || now < deploy.startsAt()) {
            return state;
        }
        if (now < deploy.endsAt()) {
            return "IN PROGRESS";
        }
        return deploy.fails() ? "FAILED" : attached ? "DEPLOYED" : "NA";
    }

    List<String> forwardingAt(long now) {
        return stateAt(now).matches("DEPLOYED|NA") ? ports : running;
    }

    Link deploying(Deploy next) {
        return new Link(attached, vlan, ports, freeform, extension, "PENDING", true, running, next);
    }

    Link pending(long now) {
        return new Link(attached, vlan, ports, freeform, extension, "PENDING", onSwitch, forwardingAt(now), null);
    }
}
