/**
 * A stateful simulator of NDFC 12, with the quirks that clients of the real controller report. Uses {@code
 * domain.ethernet} and {@code sandbox.sim}. It shares no class with the driver, so that a mistake in shared code cannot
 * make the two agree.
 */
@NullMarked
package dev.weft.sandbox.ndfc;

import org.jspecify.annotations.NullMarked;
