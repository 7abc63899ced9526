package dev.weft.assurance.telemetry.links;

import dev.weft.core.inventory.Fabric;

/** The fabric that a link is in. */
public enum Network {
    FRONTEND,
    BACKEND,
    STORAGE,
    INFINIBAND;

    static Network of(Fabric fabric) {
        return valueOf(fabric.name());
    }

    /**
     * Whether the network carries only traffic between servers. The other networks also lead to the border or to
     * storage.
     */
    boolean isEastWest() {
        return this == BACKEND || this == INFINIBAND;
    }
}
