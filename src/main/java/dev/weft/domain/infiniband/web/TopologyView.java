package dev.weft.domain.infiniband.web;

import static java.util.Objects.requireNonNull;

import dev.weft.core.inventory.Node;
import dev.weft.domain.infiniband.Topology;
import dev.weft.domain.infiniband.TopologyService;
import dev.weft.platform.net.Guid;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A topology, matched to the inventory by GUID.
 *
 * @param missingPorts the inventory's GUIDs that the fabric does not show
 */
record TopologyView(
        TopologySummary summary,
        List<SwitchView> switches,
        List<HostPortView> hostPorts,
        List<Topology.Trunk> trunks,
        List<MissingPort> missingPorts) {
    /** @param links every cable, of hosts and between switches */
    record TopologySummary(
            TopologyService.Source source,
            Instant readAt,
            int switches,
            long hostAdapters,
            int hostPorts,
            int links,
            long matchedPorts,
            int missingPorts) {}

    record SwitchView(Guid guid, String name, Topology.Tier tier) {}

    /** @param node absent if the inventory has no such GUID */
    record HostPortView(
            Guid guid,
            String description,
            Topology.End leaf,
            @Nullable String node) {}

    record MissingPort(String node, Guid guid) {}

    static TopologyView of(TopologyService.Snapshot snapshot, List<Node> nodes) {
        Topology topology = snapshot.topology();
        Map<Guid, Topology.Tier> tiers = topology.tiers();
        Map<Guid, String> owners = new LinkedHashMap<>();
        nodes.forEach(node -> node.hardware().guids().forEach(guid -> owners.put(guid, node.name())));
        List<HostPortView> ports = topology.hostPorts().stream()
                .map(port -> new HostPortView(port.guid(), port.description(), port.leaf(), owners.get(port.guid())))
                .toList();
        ports.forEach(port -> owners.remove(port.guid()));
        return new TopologyView(
                new TopologySummary(
                        snapshot.source(),
                        snapshot.readAt(),
                        topology.switches().size(),
                        topology.hostPorts().stream()
                                .map(Topology.HostPort::adapter)
                                .distinct()
                                .count(),
                        ports.size(),
                        ports.size() + topology.trunks().size(),
                        ports.stream().filter(port -> port.node() != null).count(),
                        owners.size()),
                topology.switches().stream()
                        .map(it -> new SwitchView(it.guid(), it.name(), requireNonNull(tiers.get(it.guid()))))
                        .toList(),
                ports,
                topology.trunks(),
                owners.entrySet().stream()
                        .map(entry -> new MissingPort(entry.getValue(), entry.getKey()))
                        .toList());
    }
}
