package dev.weft.fabric;

import java.util.List;
import java.util.Set;

/**
 * What one request wants of a fabric. Whatever it covers and does not want is removed; the rest is not touched.
 *
 * @param wholeVrf cover the VRF and everything in it, besides the named segments
 */
public record Goal(String vrf, boolean wholeVrf, Set<String> segments, List<FabricObject> wanted) {

    boolean covers(FabricObject object) {
        boolean ofSegment = object instanceof FabricObject.Segment || object instanceof FabricObject.SegmentPlacement;
        return (wholeVrf && object.vrf().equals(vrf))
                || (ofSegment && segments.contains(object.key().name()));
    }

    boolean removesVrf() {
        return wholeVrf && wanted.isEmpty();
    }
}
