/**
 * Multi-node NVLink as an isolation domain, in vendor-neutral terms. A tenant's GPUs in one NVLink domain share a
 * partition, and a free node's GPUs are parked in a partition of their own. Uses the platform and the core.
 */
@NullMarked
package dev.weft.domain.nvlink;

import org.jspecify.annotations.NullMarked;
