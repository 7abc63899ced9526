/**
 * The vendor-neutral model of a VPC's firewall policy, and the interface of firewall drivers. The firewall's isolation
 * checks are in {@code service.perimeter}. Uses the platform.
 */
@NullMarked
package dev.weft.domain.firewall;

import org.jspecify.annotations.NullMarked;
