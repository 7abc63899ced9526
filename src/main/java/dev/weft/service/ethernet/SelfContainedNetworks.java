package dev.weft.service.ethernet;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.weft.domain.ethernet.ConfigPart;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.domain.ethernet.Filter;
import dev.weft.domain.ethernet.Routing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the VRFs and segments that cannot move a tenant's packets, whoever made them. They share no identifier, have no
 * port, and exchange no routes with another VRF. Pre-created networks and the provider's own are normally like this.
 *
 * @param serverSegments the provider's segments that tenants' servers are in. Their VRFs must have no hand-off either
 */
record SelfContainedNetworks(FabricReading reading, Set<String> serverSegments) {
    Set<ConfigPart.Subject> subjects() {
        List<FabricObject> objects = reading.seen().stream()
                .flatMap(seen -> Stream.concat(Stream.of(seen.object()), Stream.ofNullable(seen.definition())))
                .distinct()
                .toList();
        Set<String> serverVrfs = reading.all(Segment.class)
                .filter(segment -> serverSegments.contains(segment.name()))
                .map(Segment::vrf)
                .collect(toSet());
        Set<ConfigPart.Subject> subjects =
                objects.stream().flatMap(SelfContainedNetworks::subjectOf).collect(toCollection(HashSet::new));
        objects.stream()
                .filter(object -> leadsOut(object, serverVrfs))
                .flatMap(SelfContainedNetworks::subjectOf)
                .forEach(subjects::remove);
        sharingAnIdentifier(objects).forEach(subjects::remove);
        return subjects;
    }

    private static boolean leadsOut(FabricObject object, Set<String> serverVrfs) {
        if (object instanceof VrfPlacement placement) {
            return !placement.foreign().isEmpty()
                    || !placement.routing().equals(Routing.NONE)
                    || (!placement.handoffs().isEmpty() && serverVrfs.contains(placement.vrf()));
        }
        return (object instanceof Vrf vrf && !vrf.leaks().isEmpty())
                || (object instanceof SegmentPlacement placement
                        && (!placement.ports().isEmpty() || placement.filter() instanceof Filter.Foreign));
    }

    /** A VNI is fabric-wide, and a VLAN belongs to one switch. A name counts too, since switches may define it differently. */
    private static Stream<?> identifiers(FabricObject object) {
        if (object instanceof Vrf vrf) {
            return Stream.of(vrf.key(), vrf.vni().value());
        } else if (object instanceof Segment segment) {
            return Stream.of(segment.key(), segment.vni().value());
        } else if (object instanceof VrfPlacement placement) {
            return Stream.of(Map.entry(placement.leaf(), placement.vlan()));
        }
        return object instanceof SegmentPlacement placement
                ? Stream.of(Map.entry(placement.leaf(), placement.vlan()))
                : Stream.empty();
    }

    private static Stream<ConfigPart.Subject> sharingAnIdentifier(List<FabricObject> objects) {
        Map<Object, List<FabricObject>> users = new HashMap<>();
        objects.forEach(object -> identifiers(object)
                .forEach(key ->
                        users.computeIfAbsent(key, first -> new ArrayList<>()).add(object)));
        return users.values().stream()
                .filter(all -> all.size() > 1)
                .flatMap(List::stream)
                .flatMap(SelfContainedNetworks::subjectOf);
    }

    private static Stream<ConfigPart.Subject> subjectOf(FabricObject object) {
        return switch (object.key().kind()) {
            case VRF, VRF_PLACEMENT -> Stream.of(new ConfigPart.OfVrf(object.vrf()));
            case SEGMENT, SEGMENT_PLACEMENT ->
                Stream.of(new ConfigPart.OfSegment(object.key().name()));
            default -> Stream.empty();
        };
    }
}
