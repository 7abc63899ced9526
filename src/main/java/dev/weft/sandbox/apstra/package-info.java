/** A stateful Apstra with one blueprint, whose staging area everyone shares. It shares no class with the driver. */
@NullMarked
package dev.weft.sandbox.apstra;

import org.jspecify.annotations.NullMarked;
