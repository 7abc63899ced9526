/** The driver for NVIDIA Cumulus Linux 5, switch by switch over NVUE. Uses {@code fabric} and {@code device}; its types stay here. */
@NullMarked
package dev.weft.fabric.nvue;

import org.jspecify.annotations.NullMarked;
