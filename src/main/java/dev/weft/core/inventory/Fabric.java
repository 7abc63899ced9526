package dev.weft.core.inventory;

import dev.weft.core.sync.SyncCommand;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;

/** The Ethernet fabrics that a site can have. Each is a target of syncs, under its name in lower case. */
public enum Fabric {
    FRONTEND,
    /** East-west, between the GPUs' own adapters. */
    BACKEND,
    STORAGE;

    public String target() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** What the names of Weft's VRFs start with here. */
    public String vrfPrefix() {
        return switch (this) {
            case FRONTEND -> "wv-";
            case BACKEND -> "wb-";
            case STORAGE -> "ws-";
        };
    }

    /** Asks for a resource's intent to be on the fabric. */
    public SyncCommand toHold(UUID subject) {
        return new SyncCommand(target(), subject, false);
    }

    /** Asks for what a resource no longer wants to be gone, so that its IDs can be freed. */
    public SyncCommand toDrop(UUID subject) {
        return new SyncCommand(target(), subject, true);
    }

    /** Whether Weft made this VRF. Any other was made by hand, and keeps the settings that Weft does not manage. */
    public static boolean isWeftsVrf(String name) {
        return Stream.of(values()).map(Fabric::vrfPrefix).anyMatch(name::startsWith);
    }
}
