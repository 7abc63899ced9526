/**
 * A stateful simulator of UFM, with the quirks that clients of the real one report. Uses the platform and {@code
 * sandbox.sim}. It shares no class with the driver.
 */
@NullMarked
package dev.weft.sandbox.ufm;

import org.jspecify.annotations.NullMarked;
