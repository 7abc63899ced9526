package dev.weft.service.cluster;

import static dev.weft.platform.net.InvalidValue.checkBetween;

import dev.weft.platform.http.Labels;
import dev.weft.platform.http.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change to a cluster. What is left out stays.
 *
 * @param removeNodes the nodes to give back; when a smaller {@code nodeCount} names none, the newest workers go
 * @param force gives nodes back even if a job is running on them, or the control plane cannot do without them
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
