/**
 * The jobs that clusters' schedulers report, and the segmentation between them. Uses the platform, the core, {@code
 * domain.ethernet}, and the cluster, instance and VPC services.
 */
@NullMarked
package dev.weft.service.job;

import org.jspecify.annotations.NullMarked;
