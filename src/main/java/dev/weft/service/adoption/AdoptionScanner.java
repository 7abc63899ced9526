package dev.weft.service.adoption;

import static java.util.stream.Collectors.toSet;

import dev.weft.assurance.evidence.Inspection;
import dev.weft.assurance.evidence.Readings;
import dev.weft.core.inventory.Fabric;
import dev.weft.core.inventory.Node;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.infiniband.Partition;
import dev.weft.platform.net.Guid;
import dev.weft.platform.net.PKey;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.site.ServerNetworks;
import dev.weft.platform.site.Site;
import dev.weft.service.vpc.PrecreatedNetworkService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Sorts what an inspection has read into what could be adopted. */
record AdoptionScanner(
        Inspection inspection, Set<String> registered, PrecreatedNetworkService precreatedService, Site site) {
    Unmanaged list() {
        return new Unmanaged(networks(), partitions(), inspection.gaps());
    }

    List<ObservedObject> in(String vrf) {
        return frontend().stream()
                .flatMap(fabric -> fabric.seen().stream())
                .filter(seen -> seen.object().vrf().equals(vrf))
                .toList();
    }

    private Optional<Readings.Ethernet> frontend() {
        return Optional.ofNullable(inspection.readings().fabrics().get(Fabric.FRONTEND));
    }

    private List<Unmanaged.Network> networks() {
        Set<String> tenants = inspection.intent().vpcs().values().stream()
                .map(vpc -> vpc.backing().vrf())
                .collect(toSet());
        Map<Uplink, FabricObject.Port> ports =
                frontend().map(Readings.Ethernet::ports).orElse(Map.of());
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
        PrecreatedNetworkService.Fitness fitness = precreatedService.judge(vrf.vrf(), in(vrf.vrf()));
        Set<String> own = fitness.segments().stream()
                .filter(segment -> segment.gateway() != null)
                .map(segment -> segment.ids().name())
                .collect(toSet());
        Set<String> all =
                fitness.segments().stream().map(segment -> segment.ids().name()).collect(toSet());
        List<String> conflicts = new ArrayList<>(fitness.faults());
        List<Unmanaged.Server> servers = new ArrayList<>();
        for (Node node : inspection.intent().nodes().values()) {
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
                || segments.isEmpty()
                || !Objects.equals(port.networks().get(segments.get(0)), port.untagged())) {
            conflicts.add(
                    "the port of " + node.name() + " must have one of the segments untagged, and pass no other VLAN");
        }
        if (node.holder() != null) {
            conflicts.add(node.name() + " is held by " + node.tenant());
        }
        if (inspection.readings().fabrics().keySet().stream()
                .anyMatch(fabric -> fabric != Fabric.FRONTEND
                        && !node.hardware().portsOn(fabric).isEmpty())) {
            conflicts.add(node.name() + " has rail or storage ports, which Weft cannot adopt");
        }
        return conflicts;
    }

    private List<Unmanaged.Members> partitions() {
        Map<Guid, Node> nodes = new HashMap<>();
        inspection
                .intent()
                .nodes()
                .values()
                .forEach(node -> node.hardware().guids().forEach(guid -> nodes.put(guid, node)));
        return inspection.readings().ufm().stream()
                .flatMap(ufm -> ufm.partitions().entrySet().stream()
                        .filter(entry -> !ufm.storage().contains(entry.getKey())))
                .filter(entry -> !inspection.intent().pkeys().containsValue(entry.getKey()))
                .sorted(Comparator.comparingInt(entry -> entry.getKey().value()))
                .map(entry -> members(entry.getKey(), entry.getValue(), nodes))
                .toList();
    }

    private static Unmanaged.Members members(PKey pkey, Partition partition, Map<Guid, Node> nodes) {
        List<String> conflicts = new ArrayList<>();
        Set<String> names = new TreeSet<>();
        new TreeMap<>(partition.members()).forEach((guid, membership) -> {
            Node node = nodes.get(guid);
            if (node == null) {
                conflicts.add("GUID " + guid + " is no node's");
            } else if (names.add(node.name())
                    && !node.hardware().guids().stream()
                            .allMatch(own -> Partition.Membership.TENANT.equals(
                                    partition.members().get(own)))) {
                conflicts.add("not every port of " + node.name() + " is a full member at index 0");
            }
        });
        return new Unmanaged.Members(pkey, List.copyOf(names), conflicts);
    }
}
