package dev.weft.domain.baremetal;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A node as the bare-metal controller reports it.
 *
 * @param vendorState the controller's own word for the phase, for people
 * @param claim the instance for which the controller holds it
 * @param busy whether the controller is at work on it, and so takes no order
 * @param lastError empty if there is none
 */
public record Machine(
        Phase phase,
        String vendorState,
        Power power,
        @Nullable UUID claim,
        boolean busy,
        boolean maintenance,
        Wiping wiping,
        String lastError) {
    public enum Phase {
        AVAILABLE,
        INSTALLING,
        INSTALLED,
        INSTALL_FAILED,
        /** Being rescued or serviced with its tenant's data on it. It can be wiped from there. */
        UNDER_REPAIR,
        WIPING,
        WIPE_FAILED,
        /** Known to the controller, and wiped when it is next offered. */
        PARKED,
        OTHER
    }

    public enum Power {
        ON,
        OFF,
        UNKNOWN
    }

    /** Whether the controller wipes the node when it is given back. */
    public enum Wiping {
        ON,
        OFF,
        /** It depends on a setting of the controller's that cannot be read. */
        UNKNOWN
    }
}
