/**
 * Clusters: instances that lie close together, with the addresses and the topology that Kubernetes or Slurm needs.
 * Each node has a flow of its own, and the cluster's flow waits for them all. Uses {@code metal}.
 */
@NullMarked
package dev.weft.service.cluster;

import org.jspecify.annotations.NullMarked;
