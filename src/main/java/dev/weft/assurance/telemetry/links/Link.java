package dev.weft.assurance.telemetry.links;

import dev.weft.platform.net.CableEndpoint;

/**
 * A cable between a server and a switch, or between two switches.
 *
 * @param upper the switch's end of a server's cable, or the spine's end of a cable between switches
 * @param rank the position of the server's port among its ports on that network, from 1; 0 for a cable between switches
 */
record Link(Network network, CableEndpoint upper, CableEndpoint lower, int rank) {
    boolean isTrunk() {
        return rank == 0;
    }
}
