package dev.weft.core.isolation;

/**
 * Says how an inspection knows about one way in which servers can reach each other.
 *
 * @param partlyAttested whether some of its configuration counts as harmless only because an admin has accepted it
 */
public record Coverage(String domain, Basis source, boolean partlyAttested) {
    /** A {@link Source}, or the reason why there is none. */
    public enum Basis {
        OBSERVED,
        CONTROLLER_REPORTED,
        ATTESTED,
        /** The site has no such network, as far as Weft's settings and inventory say. */
        NOT_MANAGED,
        UNREADABLE
    }
}
