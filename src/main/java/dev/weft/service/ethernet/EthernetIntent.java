package dev.weft.service.ethernet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.inventory.Hardware;
import dev.weft.core.isolation.SiteState;
import dev.weft.domain.ethernet.DesiredState;
import dev.weft.service.instance.Instance;
import dev.weft.service.instance.RoutedLink;
import dev.weft.service.job.Job;
import dev.weft.service.vpc.ExternalRouting;
import dev.weft.service.vpc.Status;
import dev.weft.service.vpc.Vpc;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Who owns what, and what is wanted of it, at one moment. Owning starts before the first write and ends after the last
 * read, so a change under way is never taken for a breach.
 *
 * @param servers by the name of the node
 * @param jobs those that are running
 * @param goals of every VPC and server
 * @param unrendered why some of them have no goal
 */
public record EthernetIntent(
        SiteState site,
        Map<UUID, Vpc> vpcs,
        Map<UUID, ExternalRouting.Connections> connections,
        Map<String, Instance> servers,
        List<RoutedLink> links,
        List<Job> jobs,
        Map<Fabric, Map<UUID, DesiredState>> desiredStates,
        Map<Fabric, Map<UUID, String>> unrendered) {

    public ExternalRouting.Connections connections(Vpc vpc) {
        return connections.getOrDefault(vpc.id(), ExternalRouting.Connections.NOTHING);
    }

    /** Absent once its ports have left the VPC. */
    public Optional<Vpc> vpcOf(Instance server) {
        return Optional.ofNullable(server.vpcId()).map(vpcs::get);
    }

    public Hardware hardwareOf(Instance server) {
        return requireNonNull(site.nodes().get(server.node())).hardware();
    }

    /** Such a server leaves only its own switches in doubt, so that the rest of its VPC is still compared. */
    boolean isAbandoned(Fabric fabric, Instance server) {
        return site.isAbandoned(fabric.target(), server.id());
    }

    /** The VPCs of which this fabric need not hold just what is wanted, since a flow is changing them or a peer. */
    public Set<UUID> changing(Fabric fabric) {
        Set<UUID> own = Stream.concat(
                        vpcs.values().stream()
                                .filter(vpc -> vpc.status() != Status.READY
                                        || site.isAwaited(fabric.target(), vpc.id())
                                        || vpc.subnets().stream()
                                                .anyMatch(subnet -> site.isAwaited(fabric.target(), subnet.id())))
                                .map(Vpc::id),
                        servers.values().stream()
                                .filter(server ->
                                        site.isAwaited(fabric.target(), server.id()) && !isAbandoned(fabric, server))
                                .flatMap(server -> Stream.ofNullable(server.vpcId())))
                .collect(toSet());
        return vpcs.values().stream()
                .filter(vpc -> own.contains(vpc.id())
                        || connections(vpc).peers().stream()
                                .anyMatch(peer -> own.contains(peer.vpc().id())))
                .map(Vpc::id)
                .collect(toSet());
    }

    /** The servers that have been handed over, and that no flow is changing. */
    public Stream<Instance> settledServers() {
        return servers.values().stream().filter(server -> server.status() == Status.READY);
    }
}
