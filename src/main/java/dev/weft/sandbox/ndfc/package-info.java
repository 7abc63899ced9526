/**
 * A stateful NDFC 12, as awkward as its clients report the real one to be. It shares no class with the driver, so that
 * the two cannot agree on a mistake.
 */
@NullMarked
package dev.weft.sandbox.ndfc;

import org.jspecify.annotations.NullMarked;
