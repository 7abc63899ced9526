package dev.weft.service.underlay;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.CableEndpoint;
import dev.weft.platform.net.InvalidValue;
import dev.weft.service.underlay.FabricLayout.Cable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives every cable its ports. An earlier plan's cables stay where they are, and new ones take free ports. */
final class CablePlanner {
    private static final int MOST_CABLES = 65_536;
    private static final int USUAL_SERVER_PORTS = 48;

    private final Design design;
    private final List<Rack> racks;
    private final int uplinks;
    private final Map<List<String>, List<Cable>> oldTrunks;
    private final Map<CableEndpoint, Cable> oldDrops;
    private final Set<CableEndpoint> taken = new HashSet<>();
    private final Map<String, Integer> nextPort = new HashMap<>();

    CablePlanner(Design design, List<Rack> racks, List<Cable> earlier) {
        this.design = design;
        this.racks = racks;
        this.uplinks = design.spines().count() * design.linksPerPair();
        this.oldTrunks = earlier.stream()
                .filter(cable -> !cable.toServer())
                .collect(groupingBy(
                        cable -> List.of(cable.upper().device(), cable.lower().device())));
        this.oldDrops = earlier.stream().filter(Cable::toServer).collect(toMap(Cable::lower, cable -> cable));
        earlier.forEach(cable -> taken.addAll(List.of(cable.upper(), cable.lower())));
    }

    /** Returns the cables between switches, ordered by spine and then by leaf, followed by the servers' cables. */
    List<Cable> cables() {
        long count = (long) uplinks * design.leaves().count()
                + racks.stream().mapToLong(Rack::cables).sum();
        if (count > MOST_CABLES) {
            throw new InvalidValue("The design has " + count + " cables, and a plan holds at most " + MOST_CABLES);
        }
        requireDistinctNames();
        int firstUplink = firstUplink();
        List<String> leaves = design.leafNames();
        leaves.forEach(leaf -> nextPort.put(leaf, firstUplink));
        List<Cable> cables = new ArrayList<>();
        design.spineNames()
                .forEach(spine -> leaves.forEach(leaf -> trunks(spine, leaf).forEach(cables::add)));
        nextPort.clear();
        racks.stream().flatMap(Rack::drops).map(this::cable).forEach(cables::add);
        return List.copyOf(cables);
    }

    private void requireDistinctNames() {
        Set<String> seen = new HashSet<>();
        Stream.concat(
                        Stream.of(design.spineNames(), design.leafNames()),
                        racks.stream().map(Rack::servers))
                .flatMap(List::stream)
                .filter(name -> !seen.add(name.toLowerCase(Locale.ROOT)))
                .findFirst()
                .ifPresent(name -> {
                    throw new InvalidValue("names", name + " names two devices of the design");
                });
    }

    /** Returns the index of a leaf's first uplink port, counted from 0. Refuses switches that have too few ports. */
    private int firstUplink() {
        int down =
                racks.stream().flatMap(Rack::drops).collect(groupingBy(Rack.Drop::leaf, counting())).values().stream()
                        .mapToInt(Long::intValue)
                        .max()
                        .orElse(0);
        Tier leaves = design.leaves();
        requirePorts(
                design.spines(),
                "spines",
                leaves.count() * design.linksPerPair(),
                leaves.count() + " leaves with " + design.linksPerPair() + " links each");
        requirePorts(leaves, "leaves", down + uplinks, uplinks + " uplinks and " + down + " server ports");
        if (leaves.firstUplink() != null) {
            requirePorts(
                    leaves,
                    "leaves",
                    leaves.firstUplink() - 1 + uplinks,
                    uplinks + " uplinks from port " + leaves.firstUplink());
            return leaves.firstUplink() - 1;
        }
        return leaves.ports() == null ? Math.max(USUAL_SERVER_PORTS, down) : leaves.ports() - uplinks;
    }

    private static void requirePorts(Tier tier, String field, int needed, String why) {
        if (tier.ports() != null && tier.ports() < needed) {
            throw new Refusal(
                    Problem.POOL_EXHAUSTED,
                    field + ".ports",
                    "%s need a switch of %d ports, and these have %d".formatted(why, needed, tier.ports()));
        }
    }

    private List<Cable> trunks(String spine, String leaf) {
        List<Cable> old = oldTrunks.getOrDefault(List.of(spine, leaf), List.of());
        return IntStream.range(0, design.linksPerPair())
                .mapToObj(i -> i < old.size()
                        ? old.get(i)
                        : new Cable(free(design.spines(), spine), free(design.leaves(), leaf), false, null))
                .toList();
    }

    private Cable cable(Rack.Drop drop) {
        Cable old = oldDrops.get(drop.server());
        CableEndpoint port = old != null && old.upper().device().equals(drop.leaf())
                ? old.upper()
                : free(design.leaves(), drop.leaf());
        return new Cable(port, drop.server(), true, drop.rail());
    }

    /**
     * Takes the switch's next free port. The search wraps round to the first port, because an earlier plan's cables may
     * occupy the ports where new uplinks would go.
     */
    private CableEndpoint free(Tier tier, String device) {
        int ports = requireNonNullElse(tier.ports(), Integer.MAX_VALUE);
        for (int tried = 0; tried < ports; tried++) {
            CableEndpoint endpoint =
                    new CableEndpoint(device, design.port(tier, (nextPort.merge(device, 1, Integer::sum) - 1) % ports));
            if (taken.add(endpoint)) {
                return endpoint;
            }
        }
        throw new Refusal(Problem.POOL_EXHAUSTED, "The cables of the earlier plan leave no free port on " + device);
    }
}
