/**
 * What all the simulated devices share: an HTTP server on loopback, counters, faults and a journal. Uses the platform
 * and {@code domain.ethernet}.
 */
@NullMarked
package dev.weft.sandbox.sim;

import org.jspecify.annotations.NullMarked;
