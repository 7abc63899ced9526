/**
 * The bare-metal driver for OpenStack Ironic. Uses the platform and {@code domain.baremetal}. No other package sees
 * Ironic's types.
 */
@NullMarked
package dev.weft.driver.ironic;

import org.jspecify.annotations.NullMarked;
