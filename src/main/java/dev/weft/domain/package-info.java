/**
 * The vendor-neutral model of each technology (Ethernet, InfiniBand, the firewall and bare metal), with the interface
 * that its drivers implement. A domain may use the platform and the core, but not another domain.
 */
@NullMarked
package dev.weft.domain;

import org.jspecify.annotations.NullMarked;
