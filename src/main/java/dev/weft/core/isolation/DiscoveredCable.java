package dev.weft.core.isolation;

import dev.weft.platform.net.CableEndpoint;

/**
 * A cable that a domain has found.
 *
 * @param upper the switch's end of a server's cable, or the spine's end of a trunk
 * @param rank the position of a server's port among that server's ports, from 1; 0 for a cable between switches
 */
public record DiscoveredCable(CableEndpoint upper, CableEndpoint lower, int rank) {}
