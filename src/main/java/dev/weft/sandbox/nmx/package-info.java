/** Simulates the NMX Controllers of the demo site's NVLink domains. It shares no class with the driver. */
@NullMarked
package dev.weft.sandbox.nmx;

import org.jspecify.annotations.NullMarked;
