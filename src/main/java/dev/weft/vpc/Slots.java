package dev.weft.vpc;

import dev.weft.fabric.FabricObject;
import dev.weft.fabric.FabricObject.Segment;
import dev.weft.fabric.FabricObject.Vrf;
import dev.weft.fabric.FabricObject.VrfPlacement;
import dev.weft.fabric.Handoff;
import dev.weft.pool.Slot;
import dev.weft.site.Site;
import java.util.stream.Stream;

/** The pools' values that an object on a fabric takes up. */
public final class Slots {
    private Slots() {}

    public static Stream<Slot> of(FabricObject object, Site site) {
        if (object instanceof Vrf vrf) {
            return Stream.of(Slot.of(vrf.vni()), Slot.of(vrf.vlan()));
        }
        if (object instanceof Segment segment) {
            return Stream.of(Slot.of(segment.vni()), Slot.of(segment.vlan()));
        }
        if (object instanceof VrfPlacement placement) {
            return placement.handoffs().stream().flatMap(handoff -> of(handoff, site));
        }
        return object instanceof FabricObject.RoutedPort port && port.address() != null
                ? Stream.of(Slot.pointToPoint(port.address().ip()))
                : Stream.empty();
    }

    private static Stream<Slot> of(Handoff handoff, Site site) {
        return Stream.concat(
                Stream.of(Slot.link(handoff.address().ip())),
                site.borderPairs().stream()
                        .filter(pair -> pair.links().stream()
                                .anyMatch(link ->
                                        link.leaf().equals(handoff.leaf().value())))
                        .map(pair -> Slot.tag(pair, handoff.tag())));
    }
}
