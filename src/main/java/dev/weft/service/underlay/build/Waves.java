package dev.weft.service.underlay.build;

import static java.util.stream.Collectors.toMap;

import dev.weft.service.underlay.FabricLayout;
import dev.weft.service.underlay.FabricLayout.Router;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides the order in which switches change, and which BGP sessions must be up after each wave. */
final class Waves {
    record Session(String device, String peer) {
        @Override
        public String toString() {
            return device + " with " + peer;
        }
    }

    private Waves() {}

    /**
     * Assigns each switch to a wave: first the spines one by one, and then the leaves. The two leaves of a pair are
     * never in the same wave.
     */
    static Map<String, Integer> of(List<Router> changing, int atOnce, Function<String, List<String>> pairOf) {
        List<List<String>> spines = new ArrayList<>();
        List<List<String>> leaves = new ArrayList<>();
        for (Router router : changing) {
            if (router.role() == FabricLayout.Role.SPINE) {
                spines.add(List.of(router.name()));
            } else {
                leaves.stream()
                        .filter(wave -> wave.size() < atOnce && Collections.disjoint(wave, pairOf.apply(router.name())))
                        .findFirst()
                        .ifPresentOrElse(
                                wave -> wave.add(router.name()),
                                () -> leaves.add(new ArrayList<>(List.of(router.name()))));
            }
        }
        List<List<String>> all = Stream.concat(spines.stream(), leaves.stream()).toList();
        Map<String, Integer> waves = new HashMap<>();
        IntStream.range(0, all.size()).forEach(i -> all.get(i).forEach(name -> waves.put(name, i + 1)));
        return waves;
    }

    /**
     * Returns the sessions that must be up after a wave. These are the planned sessions whose second end this wave
     * configures, and those that the wave's switches had before, unless the fabric is being renumbered.
     */
    static List<Session> dueAfter(int wave, List<SwitchChange> changes, FabricLayout plan) {
        Map<String, Integer> waves = changes.stream().collect(toMap(SwitchChange::name, SwitchChange::wave));
        Stream<Session> planned = plan.links().stream().flatMap(link -> {
            int spine = waves.getOrDefault(link.spine(), 0);
            int leaf = waves.getOrDefault(link.leaf(), 0);
            return Math.max(spine, leaf) != wave
                    ? Stream.empty()
                    : Stream.of(
                            leaf == wave
                                    ? new Session(
                                            link.leaf(),
                                            link.spineAddress().ip().toString())
                                    : new Session(
                                            link.spine(),
                                            link.leafAddress().ip().toString()));
        });
        // While a fabric is renumbered, a switch also loses its sessions with its neighbours' old addresses and
        // ASNs.
        Stream<Session> kept = changes.stream()
                .filter(change -> change.wave() == wave && !renumbers(changes))
                .flatMap(change -> change.upBefore().stream().map(peer -> new Session(change.name(), peer)));
        return Stream.concat(planned, kept).distinct().toList();
    }

    static boolean renumbers(List<SwitchChange> changes) {
        return changes.stream().anyMatch(change -> change.difference().interrupts());
    }
}
