package dev.weft.domain.infiniband;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.weft.core.inventory.Hardware;
import dev.weft.domain.infiniband.Topology.Tier;
import dev.weft.platform.net.Guid;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Reduces a fabric to the tree that schedulers expect. The leaves that share a node, such as the rails of a scalable
 * unit, count as one leaf. The spines above them count as one spine, and the cores likewise.
 */
public final class TopologyTreeBuilder {
    /**
     * The switches that count as one switch of the tree.
     *
     * @param key an identifier that is the same for all nodes under these switches
     * @param switches their names. Empty if the fabric has no such tier, or if the node was not found in the topology
     */
    public record Group(String key, List<String> switches) {}

    public record Location(Group leaf, Group spine, Group core) {}

    private final Map<Guid, Guid> parents = new HashMap<>();
    private final Topology topology;
    private final Map<Guid, Tier> tiers;

    private TopologyTreeBuilder(Topology topology) {
        this.topology = topology;
        this.tiers = topology.tiers();
    }

    /** Locates each node. Nodes that the topology does not show are grouped by their scalable unit. */
    static Map<String, Location> locate(Topology topology, List<Hardware> nodes) {
        TopologyTreeBuilder locator = new TopologyTreeBuilder(topology);
        Map<Guid, Guid> leafOfPort = topology.hostPorts().stream()
                .collect(toMap(Topology.HostPort::guid, port -> port.leaf().device(), (one, other) -> one));
        Map<String, Guid> leafOfNode = new HashMap<>();
        for (Hardware node : nodes) {
            node.guids().stream()
                    .map(leafOfPort::get)
                    .filter(Objects::nonNull)
                    .forEach(leaf -> locator.join(leafOfNode.computeIfAbsent(node.name(), name -> leaf), leaf));
        }
        Map<Guid, Group> leaves = locator.groupsUpTo(Tier.LEAF);
        Map<Guid, Group> spines = locator.groupsUpTo(Tier.SPINE);
        Map<Guid, Group> cores = locator.groupsUpTo(Tier.CORE);
        Group unknown = new Group("", List.of());
        return nodes.stream().collect(toMap(Hardware::name, node -> {
            Guid leaf = leafOfNode.get(node.name());
            return leaf == null
                    ? new Location(new Group("unit " + node.scalableUnit(), List.of()), unknown, unknown)
                    : new Location(
                            requireNonNull(leaves.get(leaf)),
                            requireNonNull(spines.get(leaf)),
                            requireNonNull(cores.get(leaf)));
        }));
    }

    /** Merges the switches that are connected at or below the tier, and returns each switch's group at that tier. */
    private Map<Guid, Group> groupsUpTo(Tier tier) {
        topology.trunks().stream()
                .filter(trunk -> tier != Tier.LEAF
                        && Stream.of(trunk.one(), trunk.other())
                                .allMatch(end -> tiers.getOrDefault(end.device(), Tier.CORE)
                                                .compareTo(tier)
                                        <= 0))
                .forEach(trunk -> join(trunk.one().device(), trunk.other().device()));
        Map<Guid, List<String>> names = topology.switches().stream()
                .filter(device -> tiers.get(device.guid()) == tier)
                .sorted(Comparator.comparing(Topology.Switch::name))
                .collect(groupingBy(device -> root(device.guid()), mapping(Topology.Switch::name, toList())));
        return tiers.keySet().stream()
                .collect(toMap(
                        guid -> guid,
                        guid -> new Group(root(guid).toString(), names.getOrDefault(root(guid), List.of()))));
    }

    /**
     * Merges two groups. The lowest GUID represents a group, so that its key does not depend on the order of reading.
     */
    private void join(Guid one, Guid other) {
        List<Guid> roots = Stream.of(root(one), root(other)).distinct().sorted().toList();
        roots.stream().skip(1).forEach(higher -> parents.put(higher, roots.get(0)));
    }

    private Guid root(Guid guid) {
        Guid parent = parents.get(guid);
        if (parent == null) {
            return guid;
        }
        Guid root = root(parent);
        parents.put(guid, root);
        return root;
    }
}
