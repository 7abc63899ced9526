/**
 * Describes an Ethernet fabric in vendor-neutral terms: its objects, the diff between the desired and the observed
 * state, and the interface that the vendors' drivers implement. Uses the platform, {@code core.inventory} and {@code
 * core.sync}. The drivers are in {@code driver}, on which this package does not depend.
 */
@NullMarked
package dev.weft.domain.ethernet;

import org.jspecify.annotations.NullMarked;
