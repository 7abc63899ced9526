package dev.weft.domain.baremetal;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A node as the bare-metal controller reports it.
 *
 * @param vendorState the controller's own name for the phase, for display
 * @param claim the instance for which the controller has reserved the node
 * @param busy whether the controller is working on the node, and so accepts no other action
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
        /** Known to the controller but not available. The node is wiped when it is next made available. */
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
