/** The driver for NVIDIA UFM Enterprise. Uses {@code infiniband} and {@code device}; its types stay here. */
@NullMarked
package dev.weft.driver.ufm;

import org.jspecify.annotations.NullMarked;
