/**
 * Works out from an inspection whether one server or address can reach another. Uses the platform, the core, {@code
 * domain.ethernet}, and the services for Ethernet, VPCs, instances and perimeters.
 */
@NullMarked
package dev.weft.assurance.reachability;

import org.jspecify.annotations.NullMarked;
