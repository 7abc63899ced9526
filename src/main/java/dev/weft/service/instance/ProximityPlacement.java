package dev.weft.service.instance;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Chooses nodes that are close to each other, and avoids splitting large groups that a larger request could use. */
final class ProximityPlacement {
    /** @param path the groups that the node is in, from the widest to the narrowest; all paths are equally long */
    record Position(String node, List<String> path) {}

    private ProximityPlacement() {}

    /**
     * @param free the candidates. Of equally good ones, the earlier is picked
     * @param neighbours the nodes that the new ones will join. The free nodes closest to them are picked first
     */
    static List<String> pick(int count, List<Position> free, List<Position> neighbours) {
        Set<List<String>> occupied = neighbours.stream()
                .flatMap(position -> IntStream.rangeClosed(1, position.path().size())
                        .mapToObj(depth -> position.path().subList(0, depth)))
                .collect(toSet());
        Map<Long, List<Position>> nearestFirst = free.stream()
                .collect(groupingBy(
                        position -> -IntStream.rangeClosed(1, position.path().size())
                                .filter(depth ->
                                        occupied.contains(position.path().subList(0, depth)))
                                .count(),
                        TreeMap::new,
                        toList()));
        List<Position> picked = new ArrayList<>();
        nearestFirst.values().forEach(ring -> picked.addAll(bestFit(count - picked.size(), ring, 0)));
        return picked.stream().map(Position::node).toList();
    }

    /**
     * Picks from the smallest group that has enough nodes. If no group has, it takes all of the largest and repeats for
     * the rest.
     */
    private static List<Position> bestFit(int count, List<Position> positions, int level) {
        if (count <= 0
                || count >= positions.size()
                || level == positions.get(0).path().size()) {
            return positions.stream().limit(Math.max(count, 0)).toList();
        }
        List<List<Position>> groups = new ArrayList<>(positions.stream()
                .collect(groupingBy(position -> position.path().get(level), LinkedHashMap::new, toList()))
                .values());
        List<Position> picked = new ArrayList<>();
        while (picked.size() < count) {
            int missing = count - picked.size();
            List<Position> group = groups.stream()
                    .filter(candidate -> candidate.size() >= missing)
                    .min(Comparator.comparingInt(List::size))
                    .orElseGet(() -> Collections.max(groups, Comparator.comparingInt(List::size)));
            groups.remove(group);
            picked.addAll(bestFit(missing, group, level + 1));
        }
        return picked;
    }
}
