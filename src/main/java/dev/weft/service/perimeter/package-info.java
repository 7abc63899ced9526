/**
 * The firewall between the VPCs and the outside: each VPC's rules and public addresses, their approvals, and the
 * reconciliation and checks of the firewall. Uses the platform, the core, {@code domain.firewall} and {@code
 * service.vpc}.
 */
@NullMarked
package dev.weft.service.perimeter;

import org.jspecify.annotations.NullMarked;
