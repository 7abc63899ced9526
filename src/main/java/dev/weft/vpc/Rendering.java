package dev.weft.vpc;

import static java.util.stream.Collectors.toSet;

import dev.weft.fabric.FabricObject;
import dev.weft.fabric.FabricObject.Segment;
import dev.weft.fabric.FabricObject.SegmentPlacement;
import dev.weft.fabric.Filter;
import dev.weft.fabric.Goal;
import dev.weft.fabric.SwitchName;
import dev.weft.fabric.Uplink;
import dev.weft.net.InterfaceAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the fabric should hold for one VPC at its present stages. Pure.
 *
 * @param network the pre-created network behind the VPC, if any
 */
record Rendering(Vpc vpc, @Nullable PrecreatedNetwork network, List<Occupancy.Seat> seats) {

    /** The goal of a request about the VPC, or about one of its subnets. */
    Goal goalOf(UUID subject) {
        String vrf = vpc.backing().vrf();
        Set<Uplink> servers = seats.stream().map(Occupancy.Seat::uplink).collect(toSet());
        if (subject.equals(vpc.id())) {
            Set<String> names = segmentNames().collect(Collectors.toCollection(TreeSet::new));
            List<FabricObject> wanted = new ArrayList<>(
                    network != null || vpc.stage() == Stage.PRESENT
                            ? vpc.backing().render(occupied(subnetId -> true))
                            : List.of());
            wanted.addAll(segments(names));
            return new Goal(vrf, true, names, wanted, servers, homes(), null);
        }
        Subnet subnet = vpc.subnet(subject);
        Set<String> names = vpc.subnets().stream()
                .filter(other ->
                        subnet.holdsIds() && (other.id().equals(subject) || Filters.mirrorsInto(subnet, other)))
                .map(other -> other.segment().name())
                .collect(toSet());
        return new Goal(vrf, false, names, segments(names), servers, homes(), null);
    }

    private Set<SwitchName> homes() {
        return Stream.concat(
                        vpc.backing().leaves().stream(),
                        seats.stream().filter(Occupancy.Seat::plugged).flatMap(seat -> seat.leaves().stream()))
                .collect(toSet());
    }

    /** The leaves on which a server's port is in one of these subnets. */
    private Set<SwitchName> occupied(Predicate<UUID> subnets) {
        return seats.stream()
                .filter(seat -> seat.plugged() && subnets.test(seat.subnetId()))
                .flatMap(seat -> seat.leaves().stream())
                .collect(toSet());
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
            List<SwitchName> always = registered
                    .map(PrecreatedNetwork.RegisteredSegment::leaves)
                    .filter(its -> !its.isEmpty())
                    .orElse(vpc.backing().leaves());
            List<SwitchName> leaves = Stream.concat(always.stream(), occupied(subnet.id()::equals).stream())
                    .distinct()
                    .toList();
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
