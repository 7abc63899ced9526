/**
 * A stateful simulator of Ironic and of its servers, including their agents' check-in. Uses the platform and {@code
 * sandbox.sim}. It shares no class with the driver.
 */
@NullMarked
package dev.weft.sandbox.ironic;

import org.jspecify.annotations.NullMarked;
