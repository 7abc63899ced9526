package dev.weft.fabric;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The part of a fabric that one read covers: these VRFs with all that is in them, these segments wherever they are, and
 * these ports, each of which is always reported.
 *
 * @param leaving the VRFs that should be gone, whose remnants matter
 * @param servers ports to leave out of the segments' placements, which then list only strays
 */
public record Scope(
        Set<String> vrfs, Set<String> segments, Set<String> leaving, Set<Uplink> servers, List<Plug> plugs) {
    public Scope(Set<String> vrfs, Set<String> segments, Set<String> leaving) {
        this(vrfs, segments, leaving, Set.of(), List.of());
    }

    public static Scope ofVrf(String vrf) {
        return new Scope(Set.of(vrf), Set.of(), Set.of());
    }

    static Scope of(Collection<Goal> goals) {
        Collection<Goal> oneAVrf = goals.stream()
                .collect(toMap(Goal::vrf, goal -> goal, (one, other) -> one))
                .values();
        return new Scope(
                goals.stream().filter(Goal::wholeVrf).map(Goal::vrf).collect(toSet()),
                goals.stream().flatMap(goal -> goal.segments().stream()).collect(toSet()),
                goals.stream().filter(Goal::removesVrf).map(Goal::vrf).collect(toSet()),
                oneAVrf.stream().flatMap(goal -> goal.servers().stream()).collect(toSet()),
                goals.stream().flatMap(goal -> Stream.ofNullable(goal.plug())).toList());
    }
}
