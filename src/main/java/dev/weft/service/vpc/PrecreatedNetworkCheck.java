package dev.weft.service.vpc;

import static java.util.stream.Collectors.toCollection;

import dev.weft.core.pool.PoolValue;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.domain.ethernet.Filter;
import dev.weft.domain.ethernet.Handoff;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.Routing;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.site.Site;
import dev.weft.service.vpc.PrecreatedNetwork.RegisteredSegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks whether a VRF, as the controller reports it, can be given to a tenant without further review. */
record PrecreatedNetworkCheck(Registration request, List<ObservedObject> seen, Site site) {

    /**
     * Returns every reason why the network cannot be offered to tenants, or an empty list. It must be fully configured
     * already, because allocating it writes to no switch.
     */
    List<String> faults() {
        return Stream.concat(
                        faultsForAdoption().stream(),
                        seen.stream()
                                .filter(object -> object.rollout() == ObservedObject.Rollout.UNPROTECTED)
                                .limit(1)
                                .map(object -> object
                                        + " (limit the logins of the network's switches to their management VRF)"))
                .toList();
    }

    /**
     * Returns every reason why the network cannot be adopted. Unprotected switch logins are not one: the tenant already
     * uses the network, and the first drift repair blocks those logins.
     */
    List<String> faultsForAdoption() {
        if (all(Vrf.class).findAny().isEmpty()) {
            return Stream.concat(
                            Stream.of("the controller has no such VRF"),
                            seen.stream()
                                    .filter(it -> it.object() instanceof FabricObject.UnknownState)
                                    .map(ObservedObject::toString))
                    .toList();
        }
        List<String> faults = new ArrayList<>();
        seen.stream()
                .filter(object -> object.rollout() != ObservedObject.Rollout.SETTLED)
                .filter(object -> object.rollout() != ObservedObject.Rollout.UNPROTECTED)
                .forEach(object -> faults.add(object.toString()));
        seen.stream()
                .map(ObservedObject::object)
                .filter(object -> !isPlain(object))
                .forEach(object ->
                        faults.add(object.key() + " has more than a tenant may inherit (" + object.details() + ")"));
        if (all(VrfPlacement.class).findAny().isEmpty()) {
            faults.add("it is deployed on no switch");
        }
        if (all(Segment.class).findAny().isEmpty()) {
            faults.add("it has no segment");
        }
        if (request.isOpen() && handoffs().isEmpty()) {
            faults.add("it has no hand-off to the firewall, so its perimeter cannot be OPEN");
        }
        faults.addAll(addressFaults());
        return faults;
    }

    /**
     * Whether the object has no leaked routes, no ports and no hand-made configuration, and uses the same VLAN on all
     * switches.
     */
    private boolean isPlain(FabricObject object) {
        if (object instanceof VrfPlacement placement) {
            return placement.foreign().isEmpty()
                    && placement.routing().equals(Routing.NONE)
                    && placement.vlan().equals(vrf().vlan());
        }
        if (object instanceof SegmentPlacement placement) {
            return placement.ports().isEmpty()
                    && placement.filter().equals(Filter.NONE)
                    && all(Segment.class)
                            .anyMatch(segment -> placement.restsOn(segment)
                                    && placement.vlan().equals(segment.vlan()));
        }
        return object instanceof Vrf vrf ? vrf.leaks().isEmpty() : !(object instanceof FabricObject.RoutedPort);
    }

    private List<String> addressFaults() {
        List<String> faults = new ArrayList<>();
        List<Cidr> earlier = new ArrayList<>();
        for (RegisteredSegment segment : segments()) {
            InterfaceAddress gateway = segment.gateway();
            if (gateway == null) {
                continue;
            }
            Cidr cidr = gateway.network();
            String name = "segment " + segment.ids().name() + " (" + gateway + ")";
            if (segment.leaves().isEmpty()) {
                faults.add(name + " is deployed on no switch");
            }
            if (!cidr.hasHost(gateway.ip())) {
                faults.add(name + " has a gateway that is not a host address");
            }
            site.reservedRangeOverlapping(cidr)
                    .ifPresent(range -> faults.add(name + " overlaps the reserved range " + range));
            earlier.stream().filter(cidr::overlaps).forEach(other -> faults.add(name + " overlaps " + other));
            earlier.add(cidr);
        }
        return faults;
    }

    Backing backing(@Nullable Ip egressAddress) {
        Vrf vrf = vrf();
        List<SwitchName> leaves =
                all(VrfPlacement.class).map(VrfPlacement::leaf).toList();
        return new Backing(vrf.vrf(), vrf.vni(), vrf.vlan(), leaves, handoffs(), egressAddress);
    }

    List<Handoff> handoffs() {
        return all(VrfPlacement.class)
                .flatMap(placement -> placement.handoffs().stream())
                .toList();
    }

    List<RegisteredSegment> segments() {
        return all(Segment.class)
                .sorted(Comparator.comparingInt(segment -> segment.vlan().value()))
                .map(segment -> new RegisteredSegment(
                        new SegmentIds(segment.name(), segment.vlan(), segment.vni()),
                        segment.gateway(),
                        all(SegmentPlacement.class)
                                .filter(placement -> placement.restsOn(segment))
                                .map(SegmentPlacement::leaf)
                                .toList()))
                .toList();
    }

    /** Returns every pool value that the network uses. */
    Set<PoolValue> slots() {
        Set<PoolValue> poolValues = seen.stream()
                .flatMap(one -> FabricPoolValues.of(one.object(), site))
                .collect(toCollection(LinkedHashSet::new));
        if (request.egressAddress() != null) {
            poolValues.add(PoolValue.publicAddress(request.egressAddress()));
        }
        return poolValues;
    }

    private Vrf vrf() {
        return all(Vrf.class).findFirst().orElseThrow();
    }

    private <T> Stream<T> all(Class<T> type) {
        return seen.stream()
                .map(ObservedObject::object)
                .filter(type::isInstance)
                .map(type::cast);
    }
}
