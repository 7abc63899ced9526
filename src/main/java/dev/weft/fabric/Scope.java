package dev.weft.fabric;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.weft.fabric.FabricObject.Vrf;
import dev.weft.net.L3Vni;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The part of a fabric that one read covers: these VRFs with all that is in them, these segments wherever they are, and
 * the ports in focus. A bridged port is always reported.
 *
 * @param leaving the VRFs that should be gone, whose remnants matter
 * @param servers ports to leave out of the segments' placements, which then list only strays
 * @param local whether only the leaves in focus matter
 * @param growing the same VRFs with their VNIs, if every goal only adds to one; else empty. No ID is then freed on the
 *     strength of the reading, so a driver may look for each object only where it belongs
 */
public record Scope(
        Set<String> vrfs,
        Set<String> segments,
        Set<String> leaving,
        Set<Uplink> servers,
        List<Focus> focuses,
        boolean local,
        Map<String, L3Vni> growing) {
    public Scope(Set<String> vrfs, Set<String> segments, Set<String> leaving) {
        this(vrfs, segments, leaving, Set.of(), List.of(), false, Map.of());
    }

    public static Scope ofVrf(String vrf) {
        return new Scope(Set.of(vrf), Set.of(), Set.of());
    }

    /** These ports, with only the networks that they are listed in, and the provider's segments that the goals need. */
    public static Scope ofPorts(List<Uplink> ports, Collection<Goal> goals) {
        List<FabricObject.SharedSegment> needs = goals.stream()
                .flatMap(goal -> Stream.ofNullable(goal.focus()))
                .flatMap(focus -> Stream.ofNullable(focus.plug()))
                .flatMap(plug -> plug.needs().stream())
                .distinct()
                .toList();
        List<Focus> focuses = ports.stream()
                .map(uplink -> new FabricObject.Port(uplink, Map.of(), null, FabricObject.Port.Lacp.NONE, false))
                .map(port -> Focus.on(new Plug(port, Set.of(), needs, port.leaves())))
                .toList();
        return new Scope(Set.of(), Set.of(), Set.of(), Set.copyOf(ports), focuses, false, Map.of());
    }

    /** The underlay is nobody's network. */
    public Scope withVrfs(Set<String> names) {
        return new Scope(
                names.stream().filter(name -> !name.equals("default")).collect(toSet()),
                segments,
                leaving,
                servers,
                focuses,
                local,
                growing);
    }

    public static Scope of(Collection<Goal> goals) {
        return of(goals, false);
    }

    static Scope of(Collection<Goal> requested, boolean freesNothing) {
        List<Goal> goals = requested.stream().flatMap(Goal::parts).toList();
        List<Vrf> wanted = goals.stream()
                .filter(goal -> freesNothing && goal.wholeVrf() && goal.focus() == null)
                .flatMap(goal ->
                        goal.wanted().stream().filter(Vrf.class::isInstance).map(Vrf.class::cast))
                .toList();
        Collection<Goal> oneAVrf = goals.stream()
                .collect(toMap(Goal::vrf, goal -> goal, (one, other) -> one))
                .values();
        List<Focus> focuses =
                goals.stream().flatMap(goal -> Stream.ofNullable(goal.focus())).toList();
        return new Scope(
                goals.stream().filter(Goal::readsVrf).map(Goal::vrf).collect(toSet()),
                goals.stream().flatMap(goal -> goal.segments().stream()).collect(toSet()),
                goals.stream().filter(Goal::removesVrf).map(Goal::vrf).collect(toSet()),
                oneAVrf.stream().flatMap(goal -> goal.servers().stream()).collect(toSet()),
                focuses,
                focuses.size() == goals.size(),
                wanted.size() == goals.size()
                        ? wanted.stream().collect(toMap(Vrf::vrf, Vrf::vni, (one, other) -> one))
                        : Map.of());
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
