/**
 * Builds a plan on switches that have no controller: compare, approve, apply in waves, check BGP, and roll back on
 * failure. Uses the platform, the core layer, {@code domain.ethernet} and {@code service.underlay}.
 */
@NullMarked
package dev.weft.service.underlay.build;

import org.jspecify.annotations.NullMarked;
