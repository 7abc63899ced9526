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
    /** @param sharing the result of {@link #sharingAnIdentifier} */
    Set<ConfigPart.Subject> subjects(Set<ConfigPart.Subject> sharing) {
        List<FabricObject> objects = objects();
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
        subjects.removeAll(sharing);
        // Switches may define one network differently.
        Set<ConfigPart.Subject> defined = new HashSet<>();
        objects.stream()
                .filter(FabricObject::isDefinition)
                .flatMap(SelfContainedNetworks::subjectOf)
                .filter(subject -> !defined.add(subject))
                .forEach(subjects::remove);
        return subjects;
    }

    private List<FabricObject> objects() {
        return reading.seen().stream()
                .flatMap(seen -> Stream.concat(Stream.of(seen.object()), Stream.ofNullable(seen.definition())))
                .distinct()
                .toList();
    }

    /** Without a controller, a port is a part of its own, and is accounted for there. */
    private boolean leadsOut(FabricObject object, Set<String> serverVrfs) {
        if (object instanceof VrfPlacement placement) {
            return !placement.foreign().isEmpty()
                    || !placement.routing().equals(Routing.NONE)
                    || (!placement.handoffs().isEmpty() && serverVrfs.contains(placement.vrf()));
        }
        return (object instanceof Vrf vrf && !vrf.leaks().isEmpty())
                || (object instanceof SegmentPlacement placement
                        && ((reading.throughController() && !placement.ports().isEmpty())
                                || placement.filter() instanceof Filter.Foreign));
    }

    /** A VNI is fabric-wide, and a VLAN belongs to one switch. A driver reports a missing one as 1. */
    private static Stream<?> identifiers(FabricObject object) {
        if (object instanceof Vrf vrf) {
            return Stream.of(vrf.vni().value()).filter(vni -> vni > 1);
        } else if (object instanceof Segment segment) {
            return Stream.of(segment.vni().value()).filter(vni -> vni > 1);
        } else if (object instanceof VrfPlacement placement) {
            return Stream.of(Map.entry(placement.leaf(), placement.vlan()))
                    .filter(any -> placement.vlan().value() > 1);
        }
        return object instanceof SegmentPlacement placement
                ? Stream.of(Map.entry(placement.leaf(), placement.vlan()))
                : Stream.empty();
    }

    /** Returns the VRFs and segments, tenants' included, that have an identifier in common with another. */
    Set<ConfigPart.Subject> sharingAnIdentifier() {
        Map<Object, Set<ConfigPart.Subject>> users = new HashMap<>();
        for (FabricObject object : objects()) {
            identifiers(object)
                    .forEach(key ->
                            subjectOf(object).forEach(users.computeIfAbsent(key, first -> new HashSet<>())::add));
        }
        return users.values().stream()
                .filter(all -> all.size() > 1)
                .flatMap(Set::stream)
                .collect(toSet());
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
