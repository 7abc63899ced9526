/**
 * What a VPC does on its border leaves: peerings, routes to its tenant's premises, and the policy of its hand-off. Uses
 * {@code vpc}, whose rendering asks it for a VPC's surroundings, and {@code fabric} and {@code operation}.
 */
@NullMarked
package dev.weft.service.peering;

import org.jspecify.annotations.NullMarked;
