package dev.weft.sandbox.ndfc;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The attachment of a VRF or a network to one switch.
 *
 * @param state the state that NDFC reports until a deploy starts
 * @param onSwitch whether a deploy has ever pushed it
 * @param running the ports that the switch has in the network until the next deploy ends
 * @param extras further fields, which older state files lack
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
        @Nullable Deploy deploy,
        Extras extras) {
    /** Times are milliseconds since the epoch. */
    record Deploy(long startsAt, long endsAt, boolean fails, boolean outOfSync) {}

    /**
     * @param torPorts as in "tor1(Ethernet1/1,Ethernet1/2) tor2(Ethernet1/1)"
     * @param runningFreeform the free-form text that the switch runs until the next deploy ends
     */
    record Extras(String instanceValues, String torPorts, String runningFreeform) {
        static final Extras NONE = new Extras("", "", "");
    }

    Link {
        extras = requireNonNullElse(extras, Extras.NONE);
    }

    static Link deployed(int vlan, List<String> ports, String extension, Extras extras) {
        return new Link(true, vlan, ports, "", extension, "DEPLOYED", true, ports, null, extras);
    }

    String stateAt(long now) {
        if (deploy == null || now < deploy.startsAt()) {
            return state;
        }
        if (now < deploy.endsAt()) {
            return "IN PROGRESS";
        }
        if (deploy.fails()) {
            return "FAILED";
        }
        if (!attached) {
            return "NA";
        }
        return deploy.outOfSync() ? "OUT-OF-SYNC" : "DEPLOYED";
    }

    List<String> forwardingAt(long now) {
        return isPushed(now) ? ports : running;
    }

    String runningFreeformAt(long now) {
        return isPushed(now) ? freeform : extras.runningFreeform();
    }

    private boolean isPushed(long now) {
        return List.of("DEPLOYED", "OUT-OF-SYNC", "NA").contains(stateAt(now));
    }

    /** Returns the same attachment in the state PENDING, with the deploy that will push it, if there is one. */
    Link pending(long now, @Nullable Deploy next) {
        return new Link(
                attached,
                vlan,
                ports,
                freeform,
                extension,
                "PENDING",
                onSwitch || next != null,
                forwardingAt(now),
                next,
                new Extras(extras.instanceValues(), extras.torPorts(), runningFreeformAt(now)));
    }

    Link detached(long now) {
        return new Link(
                false,
                vlan,
                List.of(),
                "",
                "",
                "PENDING",
                true,
                forwardingAt(now),
                null,
                new Extras("", "", runningFreeformAt(now)));
    }
}
