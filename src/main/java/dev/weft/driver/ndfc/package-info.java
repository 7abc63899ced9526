/**
 * The Ethernet fabric driver for Cisco Nexus Dashboard Fabric Controller (NDFC) 12. Uses the platform, {@code
 * domain.ethernet} and {@code core.inventory}. No other package sees NDFC's types.
 */
@NullMarked
package dev.weft.driver.ndfc;

import org.jspecify.annotations.NullMarked;
