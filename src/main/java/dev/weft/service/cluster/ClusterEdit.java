package dev.weft.service.cluster;

import static dev.weft.platform.net.InvalidValue.checkBetween;

import dev.weft.platform.http.Labels;
import dev.weft.platform.http.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change to a cluster. A field that is left out stays as it is.
 *
 * @param removeNodes the nodes to release. If {@code nodeCount} is lowered without it, the newest workers are released
 * @param force releases nodes even if a job is running on them, or the control plane needs them
 */
public record ClusterEdit(
        @Nullable String name,
        @Nullable Labels labels,
        @Nullable Integer nodeCount,
        @Nullable List<String> removeNodes,
        @Nullable Boolean jobIsolation,
        @Nullable Boolean force) {
    public ClusterEdit {
        if (name != null) {
            Names.check(name, "name");
        }
        checkBetween(nodeCount, "nodeCount", 1, NewCluster.MAX_NODES);
    }

    public boolean resizes() {
        return nodeCount != null || removeNodes != null;
    }
}
