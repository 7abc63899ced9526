package dev.weft.service.cluster;

import java.util.List;

/** Knows which of a cluster's nodes are running a job. */
public interface BusyNodes {
    /** The caller must hold the cluster's lock, so that no job starts in the meantime. */
    List<Cluster.Member> among(List<Cluster.Member> members);
}
