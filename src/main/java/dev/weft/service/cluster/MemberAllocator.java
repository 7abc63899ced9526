package dev.weft.service.cluster;

import dev.weft.platform.http.Labels;
import dev.weft.service.instance.HostNames;
import dev.weft.service.instance.Instance;
import dev.weft.service.instance.InstanceAllocator;
import dev.weft.service.instance.InstanceTemplate;
import dev.weft.service.vpc.Vpc;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Makes free nodes members of a cluster. */
@Component
class MemberAllocator {
    private final Clusters clusters;
    private final InstanceAllocator allocator;

    MemberAllocator(Clusters clusters, InstanceAllocator allocator) {
        this.clusters = clusters;
        this.allocator = allocator;
    }

    /** The first nodes fill any vacancies in the control plane. The caller must hold the VPC's lock. */
    void addMembers(Cluster cluster, Vpc vpc, List<String> nodes) {
        Layout layout = cluster.layout();
        long leading = cluster.live().stream()
                .filter(member -> member.role() == Cluster.NodeRole.CONTROL_PLANE)
                .count();
        int leaders = (int) Math.min(nodes.size(), layout.controlPlaneCount() - leading);
        Set<UUID> asWorker = Set.of(layout.subnets().workers());
        Set<UUID> asLeader = Set.of(layout.subnets().workers(), layout.subnets().controlPlane());
        List<Instance> added = allocator.reserve(
                vpc,
                new InstanceTemplate(
                        layout.image(),
                        layout.sshKeys(),
                        Labels.NONE,
                        cluster.id(),
                        List.copyOf(layout.subnets().links().values())),
                IntStream.range(0, nodes.size())
                        .mapToObj(i -> new InstanceTemplate.Server(
                                nodes.get(i),
                                HostNames.ofClusterNode(nodes.get(i)),
                                nodes.get(i),
                                i < leaders ? asLeader : asWorker))
                        .toList());
        clusters.addMembers(cluster, added.subList(0, leaders), Cluster.NodeRole.CONTROL_PLANE);
        clusters.addMembers(cluster, added.subList(leaders, added.size()), Cluster.NodeRole.WORKER);
    }
}
