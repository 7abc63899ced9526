/**
 * The Ethernet fabric driver for NVIDIA Cumulus Linux 5, which configures each switch directly through its NVUE API.
 * Uses the platform, {@code domain.ethernet} and {@code core.inventory}. No other package sees NVUE's types.
 */
@NullMarked
package dev.weft.driver.nvue;

import org.jspecify.annotations.NullMarked;
