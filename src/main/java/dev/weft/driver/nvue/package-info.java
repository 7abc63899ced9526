/** The driver for NVIDIA Cumulus Linux 5, switch by switch over NVUE. Uses {@code fabric} and {@code device}; its types stay here. */
@NullMarked
package dev.weft.driver.nvue;

import org.jspecify.annotations.NullMarked;
