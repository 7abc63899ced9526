/** A stateful Ironic with the servers behind it, down to their agents' check-in. It shares no class with the driver. */
@NullMarked
package dev.weft.sandbox.ironic;

import org.jspecify.annotations.NullMarked;
