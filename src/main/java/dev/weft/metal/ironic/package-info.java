/** The driver for OpenStack Ironic. Uses {@code metal} and {@code device}; its types stay here. */
@NullMarked
package dev.weft.metal.ironic;

import org.jspecify.annotations.NullMarked;
