/**
 * The InfiniBand driver for NVIDIA UFM Enterprise. Uses the platform and {@code domain.infiniband}. No other package
 * sees UFM's types.
 */
@NullMarked
package dev.weft.driver.ufm;

import org.jspecify.annotations.NullMarked;
