/**
 * What every simulated device shares: an HTTP server on loopback, counters, faults and a journal.
 */
@NullMarked
package dev.weft.sandbox.sim;

import org.jspecify.annotations.NullMarked;
