package dev.weft.domain.ethernet;

/**
 * A report that something on a switch has gone down or come up. It only makes Weft read the devices again, and nothing is
 * written to a device because of it.
 *
 * @param part the port or the BGP peer; empty for the switch itself
 */
public record FaultEvent(Kind kind, String device, String part, boolean down, Origin origin, String message) {

    public enum Kind {
        SWITCH,
        LINK,
        BGP,
        CONFIGURATION
    }

    public enum Origin {
        NETQ,
        POLLING
    }

    /** Receives the events that a monitoring system sends. */
    public interface Listener {
        void report(FaultEvent event);
    }
}
