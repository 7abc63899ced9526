/**
 * The driver for Cisco Nexus Dashboard Fabric Controller 12. Uses {@code fabric} and {@code device}; its types stay here.
 */
@NullMarked
package dev.weft.driver.ndfc;

import org.jspecify.annotations.NullMarked;
