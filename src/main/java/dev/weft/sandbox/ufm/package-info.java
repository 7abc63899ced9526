/** A stateful UFM, as awkward as its clients report the real one to be. It shares no class with the driver. */
@NullMarked
package dev.weft.sandbox.ufm;

import org.jspecify.annotations.NullMarked;
