/**
 * The InfiniBand fabric in vendor-neutral terms: tenants' partitions, the checks without which those isolate nothing,
 * and the topology. Uses {@code tenant}, {@code pool}, {@code inventory}, {@code device} and {@code sync}.
 */
@NullMarked
package dev.weft.domain.infiniband;

import org.jspecify.annotations.NullMarked;
