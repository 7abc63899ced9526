package dev.weft.domain.ethernet;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.Uplink;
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
public record ReadScope(
        Set<String> vrfs,
        Set<String> segments,
        Set<String> leaving,
        Set<Uplink> servers,
        List<ServerScope> focuses,
        boolean local,
        Map<String, L3Vni> growing) {
    public ReadScope(Set<String> vrfs, Set<String> segments, Set<String> leaving) {
        this(vrfs, segments, leaving, Set.of(), List.of(), false, Map.of());
    }

    public static ReadScope ofVrf(String vrf) {
        return new ReadScope(Set.of(vrf), Set.of(), Set.of());
    }

    /** These ports, with only the networks that they are listed in, and the provider's segments that the goals need. */
    public static ReadScope ofPorts(List<Uplink> ports, Collection<DesiredState> desiredStates) {
        List<FabricObject.SharedSegment> needs = desiredStates.stream()
                .flatMap(desiredState -> Stream.ofNullable(desiredState.serverScope()))
                .flatMap(serverScope -> Stream.ofNullable(serverScope.desiredPort()))
                .flatMap(desiredPort -> desiredPort.needs().stream())
                .distinct()
                .toList();
        List<ServerScope> focuses = ports.stream()
                .map(uplink -> new FabricObject.Port(uplink, Map.of(), null, FabricObject.Port.Lacp.NONE, false))
                .map(port -> ServerScope.on(new DesiredPort(port, Set.of(), needs, port.leaves())))
                .toList();
        return new ReadScope(Set.of(), Set.of(), Set.of(), Set.copyOf(ports), focuses, false, Map.of());
    }

    /** The underlay is nobody's network. */
    public ReadScope withVrfs(Set<String> names) {
        return new ReadScope(
                names.stream().filter(name -> !name.equals("default")).collect(toSet()),
                segments,
                leaving,
                servers,
                focuses,
                local,
                growing);
    }

    public static ReadScope of(Collection<DesiredState> desiredStates) {
        return of(desiredStates, false);
    }

    static ReadScope of(Collection<DesiredState> requested, boolean freesNothing) {
        List<DesiredState> desiredStates =
                requested.stream().flatMap(DesiredState::parts).toList();
        List<Vrf> wanted = desiredStates.stream()
                .filter(desiredState -> freesNothing && desiredState.wholeVrf() && desiredState.serverScope() == null)
                .flatMap(desiredState -> desiredState.wanted().stream()
                        .filter(Vrf.class::isInstance)
                        .map(Vrf.class::cast))
                .toList();
        Collection<DesiredState> oneAVrf = desiredStates.stream()
                .collect(toMap(DesiredState::vrf, desiredState -> desiredState, (one, other) -> one))
                .values();
        List<ServerScope> focuses = desiredStates.stream()
                .flatMap(desiredState -> Stream.ofNullable(desiredState.serverScope()))
                .toList();
        return new ReadScope(
                desiredStates.stream()
                        .filter(DesiredState::readsVrf)
                        .map(DesiredState::vrf)
                        .collect(toSet()),
                desiredStates.stream()
                        .flatMap(desiredState -> desiredState.segments().stream())
                        .collect(toSet()),
                desiredStates.stream()
                        .filter(DesiredState::removesVrf)
                        .map(DesiredState::vrf)
                        .collect(toSet()),
                oneAVrf.stream()
                        .flatMap(desiredState -> desiredState.servers().stream())
                        .collect(toSet()),
                focuses,
                focuses.size() == desiredStates.size(),
                wanted.size() == desiredStates.size()
                        ? wanted.stream().collect(toMap(Vrf::vrf, Vrf::vni, (one, other) -> one))
                        : Map.of());
    }

    public List<DesiredPort> plugs() {
        return focuses.stream()
                .flatMap(serverScope -> Stream.ofNullable(serverScope.desiredPort()))
                .toList();
    }

    public Set<String> sharedSegments() {
        return plugs().stream()
                .flatMap(desiredPort -> desiredPort.needs().stream())
                .map(FabricObject.SharedSegment::name)
                .collect(toSet());
    }

    public boolean includes(String segment, String vrf) {
        return segments.contains(segment) || vrfs.contains(vrf);
    }
}
