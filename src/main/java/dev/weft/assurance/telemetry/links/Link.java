package dev.weft.assurance.telemetry.links;

import dev.weft.domain.ethernet.CableEndpoint;

/**
 * A cable.
 *
 * @param upper the switch's end of a server's cable, or the spine's
 * @param rank of a server's port among its ports on that network, from 1; 0 between switches
 */
record Link(Network network, CableEndpoint upper, CableEndpoint lower, int rank) {
    boolean isTrunk() {
        return rank == 0;
    }
}
