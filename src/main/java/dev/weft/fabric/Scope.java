package dev.weft.fabric;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The part of a fabric that one read covers: these VRFs with all that is in them, these segments wherever they are, and
 * the ports in focus. A bridged port is always reported.
 *
 * @param leaving the VRFs that should be gone, whose remnants matter
 * @param servers ports to leave out of the segments' placements, which then list only strays
 * @param local whether only the leaves in focus matter
 */
public record Scope(
        Set<String> vrfs,
        Set<String> segments,
        Set<String> leaving,
        Set<Uplink> servers,
        List<Focus> focuses,
        boolean local) {
    public Scope(Set<String> vrfs, Set<String> segments, Set<String> leaving) {
        this(vrfs, segments, leaving, Set.of(), List.of(), false);
    }

    public static Scope ofVrf(String vrf) {
        return new Scope(Set.of(vrf), Set.of(), Set.of());
    }

    public static Scope of(Collection<Goal> goals) {
        Collection<Goal> oneAVrf = goals.stream()
                .collect(toMap(Goal::vrf, goal -> goal, (one, other) -> one))
                .values();
        List<Focus> focuses =
                goals.stream().flatMap(goal -> Stream.ofNullable(goal.focus())).toList();
        return new Scope(
                goals.stream().filter(Goal::wholeVrf).map(Goal::vrf).collect(toSet()),
                goals.stream().flatMap(goal -> goal.segments().stream()).collect(toSet()),
                goals.stream().filter(Goal::removesVrf).map(Goal::vrf).collect(toSet()),
                oneAVrf.stream().flatMap(goal -> goal.servers().stream()).collect(toSet()),
                focuses,
                focuses.size() == goals.size());
    }

    public List<Plug> plugs() {
        return focuses.stream()
                .flatMap(focus -> Stream.ofNullable(focus.plug()))
                .toList();
    }

    public Set<String> sharedSegments() {
        return plugs().stream()
                .flatMap(plug -> plug.needs().stream())
                .map(FabricObject.SharedSegment::name)
                .collect(toSet());
    }

    public boolean includes(String segment, String vrf) {
        return segments.contains(segment) || vrfs.contains(vrf);
    }
}
