/**
 * The InfiniBand fabric as an isolation domain, in vendor-neutral terms: tenants' partitions, the checks that the
 * fabric enforces them, and the topology. Uses the platform and the core.
 */
@NullMarked
package dev.weft.domain.infiniband;

import org.jspecify.annotations.NullMarked;
