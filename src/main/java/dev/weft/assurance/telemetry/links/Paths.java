package dev.weft.assurance.telemetry.links;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the links that the traffic of a set of servers may use. With ECMP and adaptive routing, that is every shortest
 * path.
 */
final class Paths {
    private static final int OUT_OF_REACH = 1000;

    private final Map<String, List<Link>> ofNode;
    private final Map<String, Set<String>> neighbours = new HashMap<>();
    private final Map<String, Map<String, Integer>> hopsFrom = new HashMap<>();

    Paths(List<Link> links) {
        ofNode = links.stream()
                .filter(link -> !link.isTrunk())
                .collect(groupingBy(link -> link.lower().device()));
        links.stream().filter(Link::isTrunk).forEach(link -> {
            neighbours
                    .computeIfAbsent(link.upper().device(), first -> new HashSet<>())
                    .add(link.lower().device());
            neighbours
                    .computeIfAbsent(link.lower().device(), first -> new HashSet<>())
                    .add(link.upper().device());
        });
    }

    Predicate<Link> carrying(Set<String> nodes) {
        Map<Network, Set<String>> leaves = nodes.stream()
                .flatMap(node -> ofNode.getOrDefault(node, List.of()).stream())
                .collect(groupingBy(Link::network, mapping(link -> link.upper().device(), toSet())));
        return link -> {
            if (!link.isTrunk()) {
                return nodes.contains(link.lower().device());
            }
            Set<String> own = leaves.getOrDefault(link.network(), Set.of());
            return link.network().isEastWest()
                    ? nodes.size() > 1
                            && liesBetween(
                                    own, link.lower().device(), link.upper().device())
                    : own.contains(link.lower().device());
        };
    }

    private boolean liesBetween(Set<String> leaves, String near, String far) {
        return leaves.stream()
                .filter(from -> hops(from, near) < hops(from, far))
                .anyMatch(from ->
                        leaves.stream().anyMatch(to -> hops(from, near) + 1 + hops(to, far) == hops(from, to)));
    }

    private int hops(String leaf, String device) {
        return hopsFrom.computeIfAbsent(leaf, this::spread).getOrDefault(device, OUT_OF_REACH);
    }

    private Map<String, Integer> spread(String leaf) {
        Map<String, Integer> hops = new HashMap<>(Map.of(leaf, 0));
        for (Deque<String> edge = new ArrayDeque<>(List.of(leaf)); !edge.isEmpty(); ) {
            String device = edge.removeFirst();
            int next = requireNonNull(hops.get(device)) + 1;
            for (String neighbour : neighbours.getOrDefault(device, Set.of())) {
                if (hops.putIfAbsent(neighbour, next) == null) {
                    edge.add(neighbour);
                }
            }
        }
        return hops;
    }
}
