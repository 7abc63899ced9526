/**
 * Clusters: instances that are close together in the fabric, with the addresses and the topology that Kubernetes or
 * Slurm needs. Each node has its own flow, and the cluster's flow waits for them all. Uses the platform, the core, the
 * domains, {@code service.instance} and {@code service.vpc}.
 */
@NullMarked
package dev.weft.service.cluster;

import org.jspecify.annotations.NullMarked;
