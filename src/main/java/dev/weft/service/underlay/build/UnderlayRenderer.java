package dev.weft.service.underlay.build;

import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Node;
import dev.weft.domain.ethernet.SwitchUnderlay;
import dev.weft.platform.net.CableEndpoint;
import dev.weft.platform.net.Hostlist;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.SwitchName;
import dev.weft.service.underlay.Design;
import dev.weft.service.underlay.FabricLayout;
import dev.weft.service.underlay.FabricLayout.Attachment;
import dev.weft.service.underlay.FabricLayout.Router;
import dev.weft.service.underlay.Routes;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Renders the desired configuration of each switch in a plan. A node's ports get no address in the underlay, because
 * from there one tenant's server could reach every other tenant's.
 */
public final class UnderlayRenderer {
    private final FabricLayout plan;
    private final Routes routes;
    private final SwitchKeys keys;
    private final Set<CableEndpoint> ports;
    private final Predicate<Attachment> ofNode;
    private final SwitchUnderlay.@Nullable Collector collector;

    UnderlayRenderer(
            FabricLayout plan, List<Node> nodes, SwitchUnderlay.@Nullable Collector collector, SwitchKeys keys) {
        this.keys = keys;
        this.plan = plan;
        this.routes = new Routes(plan);
        this.collector = collector;
        Set<String> names = nodes.stream().map(Node::name).collect(toSet());
        this.ports = nodes.stream()
                .flatMap(node -> node.hardware().portsOnAnyFabric())
                .map(CableEndpoint::of)
                .collect(toSet());
        this.ofNode = it -> names.contains(it.server()) || ports.contains(new CableEndpoint(it.leaf(), it.leafPort()));
    }

    public SwitchUnderlay of(Router router) {
        boolean leaf = router.role() == FabricLayout.Role.LEAF;
        List<Attachment> servers = plan.servers().stream()
                .filter(it -> it.leaf().equals(router.name()) && !ofNode.test(it))
                .toList();
        Design design = plan.design();
        return new SwitchUnderlay(
                new SwitchName(router.name()),
                leaf,
                router.asn(),
                router.loopback().ip(),
                routes.pathsOf(router),
                (leaf ? design.leaves() : design.spines()).lanes(),
                leaf && design.fabric() == Design.Kind.FRONTEND,
                nodePorts(router.name()),
                Stream.concat(
                                trunks(router.name(), leaf),
                                servers.stream()
                                        .filter(it -> it.vlan() == null)
                                        .map(it -> new SwitchUnderlay.Link(
                                                it.leafPort(),
                                                it.leafAddress(),
                                                it.address().ip(),
                                                null)))
                        .toList(),
                plan.segments().stream()
                        .filter(segment -> segment.leaf().equals(router.name()))
                        .map(segment -> new SwitchUnderlay.Gateway(
                                segment.vlan(),
                                new InterfaceAddress(
                                        segment.gateway(), segment.subnet().length()),
                                servers.stream()
                                        .filter(it -> segment.vlan().equals(it.vlan()))
                                        .map(Attachment::leafPort)
                                        .toList()))
                        .toList(),
                new SwitchUnderlay.Export(
                        routes.ownOf(router),
                        routes.communities(router, router),
                        design.communities().spine()),
                collector == null
                        ? null
                        : collector.withKey(keys.ofSwitch(router.name()).orElse(null)));
    }

    /** Returns the switch's ports that lead to nodes, whether the plan or only the inventory lists them. */
    private List<String> nodePorts(String name) {
        return Stream.concat(
                        plan.servers().stream().filter(ofNode).map(it -> new CableEndpoint(it.leaf(), it.leafPort())),
                        ports.stream())
                .filter(endpoint -> endpoint.device().equals(name))
                .map(CableEndpoint::port)
                .distinct()
                .sorted()
                .toList();
    }

    private Stream<SwitchUnderlay.Link> trunks(String name, boolean leaf) {
        return plan.links().stream()
                .filter(link -> name.equals(leaf ? link.leaf() : link.spine()))
                .map(link -> leaf
                        ? new SwitchUnderlay.Link(
                                link.leafPort(),
                                link.leafAddress(),
                                link.spineAddress().ip(),
                                link.spineAsn())
                        : new SwitchUnderlay.Link(
                                link.spinePort(),
                                link.spineAddress(),
                                link.leafAddress().ip(),
                                link.leafAsn()));
    }

    /** Explains what a reader of the plan would expect on the switches, but Weft does not configure. */
    public List<String> notes() {
        List<String> nodes =
                plan.servers().stream().filter(ofNode).map(Attachment::server).toList();
        return Stream.of(
                        nodes.isEmpty()
                                ? ""
                                : "The ports of " + Hostlist.of(nodes)
                                        + " get no address: nodes get theirs with a tenant's network",
                        collector == null ? "Telemetry stays as it is, since weft.underlay.telemetry is not set" : "")
                .filter(note -> !note.isEmpty())
                .toList();
    }
}
