/** Cumulus Linux switches with NVUE, all behind one port. They share no class with the driver. */
@NullMarked
package dev.weft.sandbox.nvue;

import org.jspecify.annotations.NullMarked;
