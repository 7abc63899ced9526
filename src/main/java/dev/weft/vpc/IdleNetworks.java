package dev.weft.vpc;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.weft.device.DeviceText;
import dev.weft.fabric.Observed;
import dev.weft.net.InterfaceAddress;
import dev.weft.site.Site;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Checks that the pre-created networks that no VPC has are still as they were registered. */
@Component
public class IdleNetworks {
    private final PrecreatedNetworks networks;
    private final Site site;

    IdleNetworks(PrecreatedNetworks networks, Site site) {
        this.networks = networks;
        this.site = site;
    }

    /**
     * Quarantines those that are not, and frees those that are again.
     *
     * @param read gives what the fabric holds in some VRFs
     * @return what is wrong, by reference
     */
    public Map<String, String> setAsideUsed(Function<Set<String>, List<Observed>> read) {
        List<PrecreatedNetwork> idle = networks.idle();
        Map<String, List<Observed>> byVrf =
                read.apply(idle.stream().map(network -> network.backing().vrf()).collect(toSet())).stream()
                        .collect(groupingBy(seen -> seen.object().vrf()));
        Map<String, String> used = new TreeMap<>();
        for (PrecreatedNetwork network : idle) {
            List<String> faults =
                    faults(network, byVrf.getOrDefault(network.backing().vrf(), List.of()));
            if (networks.judgeIdle(network, faults.isEmpty()) && !faults.isEmpty()) {
                used.put(network.reference(), DeviceText.shorten(String.join("; ", faults)));
            }
        }
        return used;
    }

    private List<String> faults(PrecreatedNetwork network, List<Observed> seen) {
        Survey survey =
                new Survey(new Registration(network.reference(), null, network.perimeter(), null, null), seen, site);
        List<String> faults = survey.faults();
        return !faults.isEmpty() || addressing(survey.segments()).equals(addressing(network.segments()))
                ? faults
                : List.of("its segments are not as they were registered");
    }

    private static Map<SegmentIds, Optional<InterfaceAddress>> addressing(
            List<PrecreatedNetwork.RegisteredSegment> segments) {
        return segments.stream()
                .collect(toMap(
                        PrecreatedNetwork.RegisteredSegment::ids, segment -> Optional.ofNullable(segment.gateway())));
    }
}
