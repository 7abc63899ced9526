package dev.weft.assurance.telemetry.links;

import static java.util.stream.Collectors.toMap;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.inventory.Hardware;
import dev.weft.core.inventory.Node;
import dev.weft.core.inventory.Nodes;
import dev.weft.domain.baremetal.NicSettings;
import dev.weft.domain.ethernet.CableEndpoint;
import dev.weft.domain.infiniband.Topology;
import dev.weft.domain.infiniband.TopologyService;
import dev.weft.platform.http.Paging;
import dev.weft.platform.net.Guid;
import dev.weft.platform.net.SwitchPort;
import dev.weft.service.underlay.Plans;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Collects the site's links from the inventory, the underlay plans and the InfiniBand topology. */
@Component
record LinkCollector(Nodes nodes, Plans plans, TopologyService topologies, NicSettings nics) {
    List<Link> all() {
        return Stream.concat(known(), planned()).toList();
    }

    Stream<Link> ofServers() {
        return known().filter(link -> !link.isTrunk());
    }

    private Stream<Link> known() {
        List<Hardware> servers = nodes.all().stream().map(Node::hardware).toList();
        return Stream.concat(
                servers.stream().flatMap(node -> Stream.of(Fabric.values()).flatMap(fabric -> of(node, fabric))),
                topologies.latest().stream().flatMap(latest -> infiniband(latest.topology(), servers)));
    }

    private Stream<Link> of(Hardware node, Fabric fabric) {
        List<String> names =
                switch (fabric) {
                    case FRONTEND -> List.of();
                    case BACKEND ->
                        nics.rails().stream().map(NicSettings.Rail::name).toList();
                    case STORAGE -> nics.storageInterfaces();
                };
        List<SwitchPort> ports = node.portsOn(fabric);
        return IntStream.range(0, ports.size())
                .mapToObj(i -> new Link(
                        Network.of(fabric),
                        CableEndpoint.of(ports.get(i)),
                        new CableEndpoint(node.name(), i < names.size() ? names.get(i) : fabric.target() + i),
                        i + 1));
    }

    private Stream<Link> planned() {
        return Paging.all(plans::list).stream()
                .flatMap(entry -> entry.design().fabric().ethernet().stream()
                        .flatMap(fabric -> plans.get(entry.id()).layout().cables().stream()
                                .filter(cable -> !cable.toServer())
                                .map(cable -> new Link(Network.of(fabric), cable.upper(), cable.lower(), 0))));
    }

    /**
     * A host describes its InfiniBand port as "hostname device". Its metrics use the device's name, so that is used as
     * the port's name.
     */
    private static Stream<Link> infiniband(Topology topology, List<Hardware> servers) {
        Function<Topology.End, CableEndpoint> endpoint = topology.naming(CableEndpoint::new);
        Map<Guid, Topology.HostPort> cabled = topology.hostPorts().stream()
                .collect(toMap(Topology.HostPort::guid, port -> port, (one, other) -> one));
        return Stream.concat(
                servers.stream()
                        .flatMap(node -> node.guids().stream()
                                .flatMap(guid -> Stream.ofNullable(cabled.get(guid)))
                                .map(port -> new Link(
                                        Network.INFINIBAND,
                                        endpoint.apply(port.leaf()),
                                        new CableEndpoint(
                                                node.name(), port.description().replaceFirst(".* ", "")),
                                        node.guids().indexOf(port.guid()) + 1))),
                topology.trunks().stream()
                        .map(trunk -> new Link(
                                Network.INFINIBAND, endpoint.apply(trunk.other()), endpoint.apply(trunk.one()), 0)));
    }
}
