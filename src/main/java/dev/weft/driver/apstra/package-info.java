/**
 * The Ethernet fabric driver for one datacenter blueprint of Juniper Apstra. Uses the platform, {@code domain.ethernet}
 * and {@code core.inventory}. No other package sees Apstra's types.
 */
@NullMarked
package dev.weft.driver.apstra;

import org.jspecify.annotations.NullMarked;
