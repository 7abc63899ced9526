package dev.weft.service.vpc;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.Handoff;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.platform.device.DeviceText;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.site.Site;
import dev.weft.service.vpc.PrecreatedNetwork.RegisteredSegment;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Checks that the pre-created networks that are not allocated to a VPC are still as they were registered. */
@Component
public class IdleNetworks {
    private final PrecreatedNetworks networks;
    private final Site site;

    IdleNetworks(PrecreatedNetworks networks, Site site) {
        this.networks = networks;
        this.site = site;
    }

    /**
     * Quarantines the idle networks that differ from their registration, and frees those that match it again.
     *
     * @param read reads the given VRFs from the fabric
     * @return what is wrong with each network, by its reference
     */
    public Map<String, String> setAsideUsed(Function<Set<String>, List<ObservedObject>> read) {
        List<PrecreatedNetwork> idle = networks.idle();
        return judge(
                idle,
                read.apply(idle.stream().map(network -> network.backing().vrf()).collect(toSet())));
    }

    /**
     * Does the same check on a reading of the whole fabric. It skips networks for which the reading is unreliable:
     * those that were registered or released after the reading began, and those on a switch that could not be read.
     */
    public Map<String, String> setAsideChanged(List<ObservedObject> reading, Instant began) {
        Set<SwitchName> unread = unread(reading);
        return judge(
                networks.idle().stream()
                        .filter(network -> network.checkedAt().isBefore(began))
                        .filter(network ->
                                Collections.disjoint(network.backing().leaves(), unread))
                        .toList(),
                reading);
    }

    private Map<String, String> judge(List<PrecreatedNetwork> idle, List<ObservedObject> reading) {
        Map<String, List<ObservedObject>> byVrf =
                reading.stream().collect(groupingBy(seen -> seen.object().vrf()));
        Set<SwitchName> unread = unread(reading);
        Map<String, String> ports = new HashMap<>();
        for (ObservedObject seen : reading) {
            if (seen.object() instanceof FabricObject.Port port) {
                port.networks()
                        .keySet()
                        .forEach(segment -> ports.put(segment, port.key() + " is in segment " + segment));
            }
        }
        Map<String, String> used = new TreeMap<>();
        for (PrecreatedNetwork network : idle) {
            List<String> faults = Stream.concat(
                            faults(network, byVrf.getOrDefault(network.backing().vrf(), List.of()), unread).stream(),
                            network.segments().stream()
                                    .flatMap(segment -> Stream.ofNullable(
                                            ports.get(segment.ids().name()))))
                    .toList();
            if (faults.isEmpty() && network.status() == PrecreatedNetwork.Availability.AVAILABLE) {
                // Nothing changes, and locking the row would make a concurrent request for any free network skip this
                // one.
                continue;
            }
            if (networks.judgeIdle(network, faults.isEmpty()) && !faults.isEmpty()) {
                used.put(network.reference(), DeviceText.shorten(String.join("; ", faults)));
            }
        }
        return used;
    }

    private static Set<SwitchName> unread(List<ObservedObject> reading) {
        return reading.stream()
                .flatMap(seen -> Stream.ofNullable(
                        seen.object() instanceof FabricObject.UnknownState unknown ? unknown.leaf() : null))
                .collect(toSet());
    }

    private List<String> faults(PrecreatedNetwork network, List<ObservedObject> seen, Set<SwitchName> unread) {
        PrecreatedNetworkCheck networkCheck = new PrecreatedNetworkCheck(
                new Registration(network.reference(), null, network.perimeter(), null, null), seen, site);
        List<String> faults = networkCheck.faults();
        if (!faults.isEmpty()) {
            return faults;
        }
        if (!segments(networkCheck.segments(), unread).equals(segments(network.segments(), unread))) {
            return List.of("its segments are not as they were registered");
        }
        return backing(networkCheck.backing(null), unread).equals(backing(network.backing(), unread))
                ? List.of()
                : List.of("its VRF's IDs, switches or hand-offs are not as they were registered");
    }

    /** Normalises the segments for comparison, by sorting their switches and leaving out those that were not read. */
    private static Set<RegisteredSegment> segments(List<RegisteredSegment> segments, Set<SwitchName> unread) {
        return segments.stream()
                .map(segment ->
                        new RegisteredSegment(segment.ids(), segment.gateway(), leaves(segment.leaves(), unread)))
                .collect(toSet());
    }

    private static Backing backing(Backing backing, Set<SwitchName> unread) {
        List<Handoff> handoffs = backing.handoffs().stream()
                .filter(link -> !unread.contains(link.leaf()))
                .sorted(Comparator.comparing(Handoff::toString))
                .toList();
        return new Backing(
                backing.vrf(), backing.l3Vni(), backing.vlan(), leaves(backing.leaves(), unread), handoffs, null);
    }

    private static List<SwitchName> leaves(List<SwitchName> leaves, Set<SwitchName> unread) {
        return leaves.stream()
                .filter(leaf -> !unread.contains(leaf))
                .sorted(Comparator.comparing(SwitchName::value))
                .toList();
    }
}
