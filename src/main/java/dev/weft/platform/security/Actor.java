package dev.weft.platform.security;

import org.jspecify.annotations.Nullable;

/**
 * Who did something, as recorded in operations and the audit trail.
 *
 * @param onBehalfOf the person for whom a portal said it was acting
 */
public record Actor(String subject, @Nullable String onBehalfOf) {

    /** Weft itself, for actions that no caller requested. */
    public static final Actor WEFT = new Actor("weft", null);

    @Override
    public String toString() {
        return onBehalfOf == null ? subject : onBehalfOf + " (through " + subject + ")";
    }
}
