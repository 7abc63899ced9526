/** The vendor-neutral model of a VPC's firewall policy, and the interface of firewall drivers. */
@NullMarked
package dev.weft.domain.firewall;

import org.jspecify.annotations.NullMarked;
