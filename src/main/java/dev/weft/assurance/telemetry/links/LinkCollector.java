package dev.weft.assurance.telemetry.links;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.inventory.Hardware;
import dev.weft.core.inventory.Node;
import dev.weft.core.inventory.Nodes;
import dev.weft.core.isolation.IsolationDomains;
import dev.weft.domain.baremetal.NicSettings;
import dev.weft.platform.http.Paging;
import dev.weft.platform.net.CableEndpoint;
import dev.weft.platform.net.SwitchPort;
import dev.weft.service.underlay.Plans;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Collects the site's links from the inventory, the underlay plans and what the domains have discovered. */
@Component
record LinkCollector(Nodes nodes, Plans plans, IsolationDomains domains, NicSettings nics) {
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
                domains.all().stream()
                        .flatMap(domain -> domain.discoveredCables(servers).stream()
                                .map(cable -> new Link(
                                        Network.valueOf(domain.name().toUpperCase(Locale.ROOT)),
                                        cable.upper(),
                                        cable.lower(),
                                        cable.rank()))));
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
}
