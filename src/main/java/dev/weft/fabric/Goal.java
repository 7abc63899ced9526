package dev.weft.fabric;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one request wants of a fabric. Whatever it covers and does not want is removed; the rest is not touched.
 *
 * @param wholeVrf cover the VRF and everything in it, besides the named segments
 * @param servers the ports of the VPC's servers. Each has a goal of its own, and is no stray in a segment
 * @param plug narrows the goal to one server's port, and what the VRF has on that port's leaves
 */
public record Goal(
        String vrf,
        boolean wholeVrf,
        Set<String> segments,
        List<FabricObject> wanted,
        Set<Uplink> servers,
        @Nullable Plug plug) {
    public Goal(String vrf, boolean wholeVrf, Set<String> segments, List<FabricObject> wanted) {
        this(vrf, wholeVrf, segments, wanted, Set.of(), null);
    }

    /** The goal of a port that has nothing to do with any VPC. */
    public static Goal of(Plug plug) {
        return new Goal("", false, Set.of(), List.of(), Set.of(), plug);
    }

    public Goal narrowedTo(Plug one) {
        return new Goal(
                vrf,
                wholeVrf,
                segments,
                wanted.stream().filter(object -> isUnder(one, object)).toList(),
                servers,
                one);
    }

    boolean covers(FabricObject object) {
        boolean ofSegment = object instanceof FabricObject.Segment || object instanceof FabricObject.SegmentPlacement;
        boolean inVrf = (wholeVrf && object.vrf().equals(vrf))
                || (ofSegment && segments.contains(object.key().name()));
        return inVrf && (plug == null || isUnder(plug, object));
    }

    private static boolean isUnder(Plug plug, FabricObject object) {
        return (object instanceof FabricObject.VrfPlacement routing
                        && plug.leaves().contains(routing.leaf()))
                || (object instanceof FabricObject.SegmentPlacement bridging
                        && plug.leaves().contains(bridging.leaf()));
    }

    boolean removesVrf() {
        return wholeVrf && plug == null && wanted.isEmpty();
    }
}
