/** The driver for NVIDIA's DOCA Management Service, over gNMI. Uses {@code metal} and {@code device}; its types stay here. */
@NullMarked
package dev.weft.driver.dms;

import org.jspecify.annotations.NullMarked;
