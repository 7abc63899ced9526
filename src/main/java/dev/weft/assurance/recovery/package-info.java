/**
 * Runs the orphan scans, which keep IDs and nodes that are still in use from being allocated again after the database
 * has been restored or has lost its last commits. The pools and the services read the results from its tables. Uses the
 * platform, {@code core.isolation}, {@code core.pool} and {@code service.ethernet}.
 */
@NullMarked
package dev.weft.assurance.recovery;

import org.jspecify.annotations.NullMarked;
