package dev.weft.domain.infiniband;

import static java.util.stream.Collectors.toMap;

import dev.weft.core.inventory.Hardware;
import dev.weft.core.isolation.DiscoveredCable;
import dev.weft.platform.net.CableEndpoint;
import dev.weft.platform.net.Guid;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How an InfiniBand fabric is cabled. The switches' built-in aggregation nodes are no part of it. Stored as JSON.
 *
 * @param hostPorts one for each cabled port of a host's adapter
 * @param trunks the cables between switches, each once
 */
public record Topology(List<Switch> switches, List<HostPort> hostPorts, List<Trunk> trunks) {
    /** The node description that identifies a switch's aggregation node, which otherwise looks like an adapter. */
    public static final String AGGREGATION_NODE = "Mellanox Technologies Aggregation Node";

    public record Switch(Guid guid, String name) {}

    /**
     * One cabled port of a host's adapter.
     *
     * @param adapter the adapter's GUID, which differs from {@code guid} on an adapter's second port
     * @param description the node description that the host has set, which need not contain the host's name
     */
    public record HostPort(Guid guid, Guid adapter, String description, End leaf) {}

    /** A port of a switch. */
    public record End(Guid device, int port) {}

    public record Trunk(End one, End other) {
        /** Orders the ends, so that the trunk is equal whichever end was read first. */
        public static Trunk between(End a, End b) {
            int order = Comparator.comparing(End::device)
                    .thenComparingInt(End::port)
                    .compare(a, b);
            return order <= 0 ? new Trunk(a, b) : new Trunk(b, a);
        }
    }

    /** A switch's tier, derived from its distance from the hosts. */
    public enum Tier {
        LEAF,
        SPINE,
        CORE
    }

    static final Topology EMPTY = new Topology(List.of(), List.of(), List.of());

    /** Describes a port by its switch's name and its number. */
    public <T> Function<End, T> naming(BiFunction<String, String, T> describe) {
        Map<Guid, String> names = switches.stream().collect(toMap(Switch::guid, Switch::name));
        return end ->
                describe.apply(names.getOrDefault(end.device(), end.device().toString()), Integer.toString(end.port()));
    }

    public Map<Guid, Tier> tiers() {
        Map<Guid, Tier> tiers = new HashMap<>();
        hostPorts.forEach(port -> tiers.put(port.leaf().device(), Tier.LEAF));
        for (Trunk trunk : trunks) {
            if (tiers.get(trunk.one().device()) == Tier.LEAF
                    || tiers.get(trunk.other().device()) == Tier.LEAF) {
                tiers.putIfAbsent(trunk.one().device(), Tier.SPINE);
                tiers.putIfAbsent(trunk.other().device(), Tier.SPINE);
            }
        }
        // This includes a leaf without any host, which cannot be told from a core switch by its distance.
        switches.forEach(device -> tiers.putIfAbsent(device.guid(), Tier.CORE));
        return tiers;
    }

    /**
     * Lists the trunks, and the cables of these nodes. A host describes its port as "name device", and its telemetry names
     * the port by that device.
     */
    List<DiscoveredCable> cables(List<Hardware> nodes) {
        Function<End, CableEndpoint> endpoint = naming(CableEndpoint::new);
        Map<Guid, HostPort> cabled =
                hostPorts().stream().collect(toMap(HostPort::guid, port -> port, (one, other) -> one));
        return Stream.concat(
                        nodes.stream()
                                .flatMap(node -> node.guids().stream()
                                        .flatMap(guid -> Stream.ofNullable(cabled.get(guid)))
                                        .map(port -> new DiscoveredCable(
                                                endpoint.apply(port.leaf()),
                                                new CableEndpoint(
                                                        node.name(),
                                                        port.description().replaceFirst(".* ", "")),
                                                node.guids().indexOf(port.guid()) + 1))),
                        trunks().stream()
                                .map(trunk -> new DiscoveredCable(
                                        endpoint.apply(trunk.other()), endpoint.apply(trunk.one()), 0)))
                .toList();
    }
}
