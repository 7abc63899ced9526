/**
 * The metrics for Prometheus. Uses the platform, {@code core.operation} and {@code core.pool}, and reads other
 * packages' tables. No other package uses it.
 */
@NullMarked
package dev.weft.core.monitoring;

import org.jspecify.annotations.NullMarked;
