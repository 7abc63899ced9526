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

    /** Whether its traffic stays among the servers. Elsewhere it also goes to the border or the storage. */
    boolean isEastWest() {
        return this == BACKEND || this == INFINIBAND;
    }
}
