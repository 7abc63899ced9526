/** Builds a plan on switches that have no controller: compare, approve, apply in waves, check BGP, roll back. Uses {@code underlay} and {@code fabric}. */
@NullMarked
package dev.weft.service.underlay.build;

import org.jspecify.annotations.NullMarked;
