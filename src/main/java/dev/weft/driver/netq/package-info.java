/**
 * The driver for NVIDIA NetQ. It receives fault events through NetQ's webhook, and reads the cabling from NetQ's API.
 * The webhook's format is unconfirmed, so the settings say how to read it. Uses the platform and {@code
 * domain.ethernet}.
 */
@NullMarked
package dev.weft.driver.netq;

import org.jspecify.annotations.NullMarked;
