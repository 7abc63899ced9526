package dev.weft.platform.security;

import org.jspecify.annotations.Nullable;

/**
 * Who did something, as it is recorded.
 *
 * @param onBehalfOf the person whom a portal named
 */
public record Actor(String subject, @Nullable String onBehalfOf) {

    /** Weft itself, for what no caller did. */
    public static final Actor WEFT = new Actor("weft", null);

    @Override
    public String toString() {
        return onBehalfOf == null ? subject : onBehalfOf + " (through " + subject + ")";
    }
}
