/**
 * A stateful simulator of Cumulus Linux switches with NVUE, all served on one TCP port. Uses {@code domain.ethernet}
 * and {@code sandbox.sim}. It shares no class with the driver.
 */
@NullMarked
package dev.weft.sandbox.nvue;

import org.jspecify.annotations.NullMarked;
