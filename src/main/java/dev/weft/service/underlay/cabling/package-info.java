/** Discovers how a fabric is cabled, compares that with its plan, and sets miscabled nodes aside. Uses {@code underlay}, {@code fabric}, {@code infiniband} and {@code inventory}. */
@NullMarked
package dev.weft.service.underlay.cabling;

import org.jspecify.annotations.NullMarked;
