/** The driver for OpenStack Ironic. Uses {@code metal} and {@code device}; its types stay here. */
@NullMarked
package dev.weft.driver.ironic;

import org.jspecify.annotations.NullMarked;
