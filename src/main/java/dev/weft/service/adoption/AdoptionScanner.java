package dev.weft.service.adoption;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.inventory.Node;
import dev.weft.core.isolation.Inspection;
import dev.weft.core.isolation.IsolationDomains;
import dev.weft.core.isolation.NodeGroupAdoption;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.site.ServerNetworks;
import dev.weft.platform.site.Site;
import dev.weft.service.ethernet.EthernetDomain;
import dev.weft.service.ethernet.FabricReading;
import dev.weft.service.vpc.PrecreatedNetworkService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Finds the networks, servers and groups of nodes in an inspection that could be adopted, with their conflicts. */
record AdoptionScanner(
        Inspection inspection,
        IsolationDomains domains,
        Set<String> registered,
        PrecreatedNetworkService precreatedService,
        Site site) {
    Unmanaged list() {
        return Unmanaged.of(networks(), groups(), inspection.gaps());
    }

    /** The domains in which running servers can be taken over. */
    List<NodeGroupAdoption> adoptions() {
        return domains.all().stream()
                .flatMap(domain -> domain.adoption(inspection).stream())
                .toList();
    }

    private Map<String, List<NodeGroupAdoption.Group>> groups() {
        return adoptions().stream().collect(toMap(NodeGroupAdoption::key, NodeGroupAdoption::unmanaged));
    }

    List<ObservedObject> in(String vrf) {
        return frontend().stream()
                .flatMap(fabric -> fabric.seen().stream())
                .filter(seen -> seen.object().vrf().equals(vrf))
                .toList();
    }

    boolean isOnSharedManagement(Unmanaged.Server server) {
        ServerNetworks providers = site.serverNetworks();
        return providers != null
                && frontend()
                        .map(fabric -> fabric.ports().get(server.port()))
                        .filter(port -> port.networks()
                                .containsKey(providers.management().segment()))
                        .isPresent();
    }

    private Optional<FabricReading> frontend() {
        return inspection.of(EthernetDomain.class).observed(Fabric.FRONTEND.target());
    }

    private List<Unmanaged.Network> networks() {
        Set<String> tenants = inspection.of(EthernetDomain.class).desired().vpcs().values().stream()
                .map(vpc -> vpc.backing().vrf())
                .collect(toSet());
        Map<Uplink, FabricObject.Port> ports =
                frontend().map(FabricReading::ports).orElse(Map.of());
        return frontend().stream()
                .flatMap(fabric -> fabric.all(FabricObject.Vrf.class))
                .filter(vrf -> !tenants.contains(vrf.vrf())
                        && !registered.contains(vrf.vrf())
                        && !site.isInfrastructure(vrf.vrf()))
                .sorted(Comparator.comparing(FabricObject.Vrf::vrf))
                .map(vrf -> network(vrf, ports))
                .toList();
    }

    private Unmanaged.Network network(FabricObject.Vrf vrf, Map<Uplink, FabricObject.Port> ports) {
        PrecreatedNetworkService.Suitability fitness = precreatedService.judge(vrf.vrf(), in(vrf.vrf()));
        Set<String> own = fitness.segments().stream()
                .filter(segment -> segment.gateway() != null)
                .map(segment -> segment.ids().name())
                .collect(toSet());
        Set<String> all =
                fitness.segments().stream().map(segment -> segment.ids().name()).collect(toSet());
        List<String> conflicts = new ArrayList<>(fitness.faults());
        List<Unmanaged.Server> servers = new ArrayList<>();
        for (Node node : inspection.site().nodes().values()) {
            FabricObject.Port port = ports.get(node.hardware().uplink());
            if (port != null && !Collections.disjoint(port.networks().keySet(), all)) {
                List<String> segments = port.networks().keySet().stream()
                        .filter(own::contains)
                        .sorted(Comparator.comparing(
                                name -> !Objects.equals(port.networks().get(name), port.untagged())))
                        .toList();
                servers.add(new Unmanaged.Server(node.name(), port.uplink(), segments));
                conflicts.addAll(conflicts(node, port, segments));
            }
        }
        return new Unmanaged.Network(vrf.vrf(), vrf.vni(), fitness.segments(), servers, conflicts);
    }

    private List<String> conflicts(Node node, FabricObject.Port port, List<String> segments) {
        List<String> conflicts = new ArrayList<>();
        ServerNetworks providers = site.serverNetworks();
        port.networks().keySet().stream()
                .filter(name -> !segments.contains(name)
                        && (providers == null
                                || !name.equals(providers.management().segment())))
                .forEach(name -> conflicts.add(node.name() + " is also in " + name));
        if (port.open()
                || port.lacp() == FabricObject.Port.Lacp.MISMATCHED
                || segments.isEmpty()
                || !Objects.equals(port.networks().get(segments.get(0)), port.untagged())) {
            conflicts.add(
                    "the port of " + node.name() + " must have one of the segments untagged, and pass no other VLAN");
        }
        if (node.holder() != null) {
            conflicts.add(node.name() + " is held by " + node.tenant());
        }
        if (inspection.of(EthernetDomain.class).observed().values().stream()
                .map(FabricReading::fabric)
                .anyMatch(fabric -> fabric != Fabric.FRONTEND
                        && !node.hardware().portsOn(fabric).isEmpty())) {
            conflicts.add(node.name() + " has rail or storage ports, which Weft cannot adopt");
        }
        domains.all().stream()
                .filter(domain -> domain.attachment()
                                .filter(attachment -> attachment.appliesTo(node.hardware()))
                                .isPresent()
                        && domain.adoption(inspection).isEmpty()
                        && domain.nodeAdoption().isEmpty())
                .forEach(domain -> conflicts.add(
                        node.name() + " has ports in the " + domain.name() + " domain, which Weft cannot adopt"));
        return conflicts;
    }
}
