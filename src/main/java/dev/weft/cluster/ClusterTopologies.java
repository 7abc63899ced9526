package dev.weft.cluster;

import static java.util.Objects.requireNonNull;

import dev.weft.access.Caller;
import dev.weft.access.Permission;
import dev.weft.infiniband.Locator;
import dev.weft.infiniband.Topologies;
import dev.weft.inventory.Node;
import dev.weft.inventory.Nodes;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Service;

/** Locates a cluster's nodes in the latest topology. */
@Service
public class ClusterTopologies {
    private final Clusters clusters;
    private final Nodes nodes;
    private final Topologies topologies;

    ClusterTopologies(Clusters clusters, Nodes nodes, Topologies topologies) {
        this.clusters = clusters;
        this.nodes = nodes;
        this.topologies = topologies;
    }

    public ClusterTopology of(Caller caller, UUID id) {
        Cluster cluster = clusters.get(caller.require(Permission.READ_NETWORKS), id);
        Set<String> own = cluster.liveNodes();
        List<Node> all = nodes.all();
        Map<String, Locator.Location> locations = topologies.locate(all);
        return new ClusterTopology(all.stream()
                .filter(node -> own.contains(node.name()))
                .map(node -> ClusterTopology.pathOf(
                        node.hardware(),
                        requireNonNull(locations.get(node.name())),
                        cluster.salt(),
                        caller.seesDevices()))
                .toList());
    }
}
