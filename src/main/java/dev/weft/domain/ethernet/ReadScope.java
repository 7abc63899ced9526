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
 * The part of a fabric that one read covers: these VRFs with everything in them, these segments wherever they are, and
 * the ports of these servers. A server's bridged port is always reported.
 *
 * @param leaving the VRFs that are being removed, whose remnants must be reported
 * @param servers the servers' ports to omit from the segments' placements, which then list only unexpected ports
 * @param focuses the individual servers whose ports are to be read
 * @param local whether only the leaves of those servers need to be read
 * @param growing the same VRFs with their VNIs if every desired state only adds to its VRF, and otherwise empty. No ID
 *     is freed because of such a read, so a driver may look for each object only where it is expected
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

    /**
     * Returns a scope that reads these ports, with only the networks that they are listed in, and the provider's
     * segments that the desired states need.
     */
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

    /**
     * Returns this scope with these VRFs. The default VRF is left out, because it is the underlay and belongs to no
     * tenant.
     */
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
        Collection<DesiredState> oneANetwork = desiredStates.stream()
                .collect(toMap(
                        desiredState -> List.of(desiredState.vrf(), desiredState.segments()),
                        desiredState -> desiredState,
                        (one, other) -> one))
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
                oneANetwork.stream()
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
