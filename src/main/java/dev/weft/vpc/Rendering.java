package dev.weft.vpc;

import static java.util.stream.Collectors.toSet;

import dev.weft.fabric.FabricObject;
import dev.weft.fabric.FabricObject.Segment;
import dev.weft.fabric.FabricObject.SegmentPlacement;
import dev.weft.fabric.Filter;
import dev.weft.fabric.Goal;
import dev.weft.fabric.SwitchName;
import dev.weft.net.InterfaceAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the fabric should hold for one VPC at its present stages. Pure.
 *
 * @param network the pre-created network behind the VPC, if any
 */
record Rendering(Vpc vpc, @Nullable PrecreatedNetwork network) {

    /** The goal of a request about the VPC, or about one of its subnets. */
    Goal goalOf(UUID subject) {
        String vrf = vpc.backing().vrf();
        if (subject.equals(vpc.id())) {
            Set<String> names = segmentNames().collect(Collectors.toCollection(TreeSet::new));
            List<FabricObject> wanted = new ArrayList<>(
                    network != null || vpc.stage() == Stage.PRESENT
                            ? vpc.backing().render()
                            : List.of());
            wanted.addAll(segments(names));
            return new Goal(vrf, true, names, wanted);
        }
        Subnet subnet = vpc.subnet(subject);
        Set<String> names = vpc.subnets().stream()
                .filter(other ->
                        subnet.holdsIds() && (other.id().equals(subject) || Filters.mirrorsInto(subnet, other)))
                .map(other -> other.segment().name())
                .collect(toSet());
        return new Goal(vrf, false, names, segments(names));
    }

    private Stream<String> segmentNames() {
        return network == null
                ? vpc.subnets().stream().map(subnet -> subnet.segment().name())
                : network.segments().stream().map(segment -> segment.ids().name());
    }

    private List<FabricObject> segments(Set<String> names) {
        return names.stream().flatMap(this::segment).toList();
    }

    private Stream<FabricObject> segment(String name) {
        Optional<PrecreatedNetwork.RegisteredSegment> registered =
                Optional.ofNullable(network).map(its -> its.segment(name));
        Optional<Subnet> holder = vpc.subnets().stream()
                .filter(subnet -> subnet.isWanted() && subnet.segment().name().equals(name))
                .findFirst();
        if (holder.isPresent()) {
            Subnet subnet = holder.get();
            List<SwitchName> leaves = registered
                    .map(PrecreatedNetwork.RegisteredSegment::leaves)
                    .filter(its -> !its.isEmpty())
                    .orElse(vpc.backing().leaves());
            InterfaceAddress gateway =
                    new InterfaceAddress(subnet.gateway(), subnet.cidr().length());
            return objects(subnet.segment(), gateway, Filters.compile(subnet, vpc.subnets()), leaves);
        }
        // A registered segment is never deleted: it is a spare while the tenant has the VPC, and as registered after.
        return registered.stream()
                .flatMap(its -> objects(
                        its.ids(), vpc.stage() == Stage.ABSENT ? its.gateway() : null, Filter.NONE, its.leaves()));
    }

    private Stream<FabricObject> objects(
            SegmentIds ids, @Nullable InterfaceAddress gateway, Filter filter, List<SwitchName> leaves) {
        String vrf = vpc.backing().vrf();
        return Stream.concat(
                Stream.of(new Segment(ids.name(), vrf, ids.vlan(), ids.vni(), gateway)),
                leaves.stream().map(leaf -> new SegmentPlacement(ids.name(), vrf, leaf, ids.vlan(), filter, Set.of())));
    }
}
