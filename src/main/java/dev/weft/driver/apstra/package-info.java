/** The driver for one datacenter blueprint of Juniper Apstra. Uses {@code fabric} and {@code device}; its types stay here. */
@NullMarked
package dev.weft.driver.apstra;

import org.jspecify.annotations.NullMarked;
