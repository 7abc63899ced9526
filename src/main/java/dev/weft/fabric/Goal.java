package dev.weft.fabric;

import dev.weft.fabric.FabricObject.RoutedPort;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one request wants of a fabric. Whatever it covers and does not want is removed; the rest is not touched.
 *
 * @param wholeVrf cover the VRF and everything in it, besides the named segments
 * @param servers the ports of the VPC's servers. Each has a goal of its own, and is no stray
 * @param homes the switches on which Weft may have put any of it, and which must therefore be read
 * @param routers cover the VRF's placement on these leaves, since its routing there follows subnets
 * @param along what must hold of other VRFs too
 */
public record Goal(
        String vrf,
        boolean wholeVrf,
        Set<String> segments,
        List<FabricObject> wanted,
        Set<Uplink> servers,
        Set<SwitchName> homes,
        @Nullable Focus focus,
        Set<SwitchName> routers,
        List<Goal> along) {
    public Goal(
            String vrf,
            boolean wholeVrf,
            Set<String> segments,
            List<FabricObject> wanted,
            Set<Uplink> servers,
            Set<SwitchName> homes,
            @Nullable Focus focus) {
        this(vrf, wholeVrf, segments, wanted, servers, homes, focus, Set.of(), List.of());
    }

    /** The goal of a server that has nothing in any VPC. */
    public static Goal of(Focus focus) {
        return new Goal("", false, Set.of(), List.of(), Set.of(), Set.of(), focus);
    }

    public Goal narrowedTo(Focus one) {
        List<FabricObject> near = wanted.stream()
                .filter(object -> object.isDefinition() || one.leaves().containsAll(object.leaves()))
                .toList();
        return new Goal(vrf, wholeVrf, segments, near, servers, homes, one);
    }

    public Goal alongWith(List<Goal> others) {
        return new Goal(vrf, wholeVrf, segments, wanted, servers, homes, focus, routers, others);
    }

    Stream<Goal> parts() {
        return Stream.concat(Stream.of(this), along.stream());
    }

    boolean readsVrf() {
        return wholeVrf || !routers.isEmpty();
    }

    Set<SwitchName> dependsOn() {
        return focus == null ? homes : focus.leaves();
    }

    boolean covers(FabricObject object) {
        if (object instanceof RoutedPort routed) {
            if (focus != null && focus.routed().contains(routed.port())) {
                return true;
            }
            if (servers.contains(new Uplink(List.of(routed.port())))) {
                return false;
            }
        }
        boolean ofSegment = object instanceof FabricObject.Segment || object instanceof FabricObject.SegmentPlacement;
        boolean routes = object instanceof FabricObject.VrfPlacement placement && routers.contains(placement.leaf());
        boolean inVrf = ((wholeVrf || routes) && object.vrf().equals(vrf))
                || (ofSegment && segments.contains(object.key().name()));
        return inVrf
                && (focus == null
                        || (!object.leaves().isEmpty() && focus.leaves().containsAll(object.leaves())));
    }

    boolean removesVrf() {
        return wholeVrf && focus == null && wanted.isEmpty();
    }

    boolean asksNothing() {
        return !wholeVrf && segments.isEmpty() && dependsOn().isEmpty();
    }
}
