/**
 * Discovers how a fabric is cabled, compares that with its plan, and withholds miscabled nodes from allocation. Uses
 * the platform, the core and domain layers, and {@code service.underlay}.
 */
@NullMarked
package dev.weft.service.underlay.cabling;

import org.jspecify.annotations.NullMarked;
