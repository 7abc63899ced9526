/**
 * A VPC's routing on its border leaves: peerings, circuits to on-premises networks, and the policy of its hand-off. It
 * implements {@code ExternalRouting}, through which {@code service.vpc} renders this routing. Uses the platform, the
 * core, {@code domain.ethernet} and {@code service.vpc}.
 */
@NullMarked
package dev.weft.service.peering;

import org.jspecify.annotations.NullMarked;
