package dev.weft.service.vpc;

import dev.weft.core.pool.PoolValue;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.domain.ethernet.Handoff;
import dev.weft.platform.site.Site;
import java.util.stream.Stream;

/** Lists the pool values, such as VLANs and VNIs, that an object on a fabric uses. */
public final class FabricPoolValues {
    private FabricPoolValues() {}

    public static Stream<PoolValue> of(FabricObject object, Site site) {
        if (object instanceof Vrf vrf) {
            return Stream.of(PoolValue.of(vrf.vni()), PoolValue.of(vrf.vlan()));
        }
        if (object instanceof Segment segment) {
            return Stream.concat(
                    Stream.of(PoolValue.of(segment.vni()), PoolValue.of(segment.vlan())),
                    Stream.ofNullable(segment.gateway())
                            .filter(gateway -> Segment.isManagement(segment.name()))
                            .map(gateway -> PoolValue.managementSubnet(gateway.ip())));
        }
        if (object instanceof VrfPlacement placement) {
            return placement.handoffs().stream().flatMap(handoff -> of(handoff, site));
        }
        return object instanceof FabricObject.RoutedPort port && port.address() != null
                ? Stream.of(PoolValue.pointToPoint(port.address().ip()))
                : Stream.empty();
    }

    private static Stream<PoolValue> of(Handoff handoff, Site site) {
        return Stream.concat(
                Stream.of(PoolValue.link(handoff.address().ip())),
                site.borderPairs().stream()
                        .filter(pair -> pair.links().stream()
                                .anyMatch(link ->
                                        link.leaf().equals(handoff.leaf().value())))
                        .map(pair -> PoolValue.tag(pair, handoff.tag())));
    }
}
