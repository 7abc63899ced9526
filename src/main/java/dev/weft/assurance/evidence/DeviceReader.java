package dev.weft.assurance.evidence;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.isolation.Gap;
import dev.weft.core.sync.Bisection;
import dev.weft.domain.ethernet.FabricDriver;
import dev.weft.domain.ethernet.FabricDrivers;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.domain.firewall.FirewallDriver;
import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.domain.infiniband.InfinibandService;
import dev.weft.domain.infiniband.PartitionTarget;
import dev.weft.platform.device.DeviceText;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Fanout;
import dev.weft.platform.site.Site;
import dev.weft.service.perimeter.VpcPerimeter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Reads all systems at once. */
@Component
class DeviceReader implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DeviceReader.class);

    private final Fanout threads = new Fanout("inspect", 5);
    private final FabricDrivers drivers;
    private final InfinibandService infiniband;
    private final Optional<FirewallDriver> firewall;
    private final Site site;
    private final UnconfirmedRemovals removals;

    DeviceReader(
            FabricDrivers drivers,
            InfinibandService infiniband,
            Optional<FirewallDriver> firewall,
            Site site,
            UnconfirmedRemovals removals) {
        this.drivers = drivers;
        this.infiniband = infiniband;
        this.firewall = firewall;
        this.site = site;
        this.removals = removals;
    }

    Readings read(Intent intent) {
        Map<Fabric, Readings.Ethernet> fabrics = new ConcurrentSkipListMap<>();
        List<Readings.Ufm> ufm = new ArrayList<>();
        Map<FirewallPolicy, List<String>> policies = new HashMap<>();
        List<Gap> ofVpcs = new ArrayList<>();
        Map<String, Runnable> reads = new LinkedHashMap<>();
        Stream.of(Fabric.values())
                .filter(drivers::has)
                .forEach(fabric -> reads.put(fabric.target(), () -> fabrics.put(fabric, read(fabric, intent))));
        if (infiniband.isConfigured()) {
            reads.put(
                    PartitionTarget.NAME,
                    () -> ufm.add(new Readings.Ufm(
                            infiniband.partitions(),
                            infiniband.preflight().findings(),
                            infiniband.storagePartitions(),
                            infiniband.hardening())));
        }
        reads.put(FirewallDriver.TARGET, () -> readFirewall(intent, policies, ofVpcs));
        List<Gap> gaps = threads.map(reads.entrySet(), read -> attempt(read.getKey(), read.getValue())).stream()
                .flatMap(Optional::stream)
                .toList();
        return new Readings(
                fabrics,
                ufm.stream().findFirst(),
                policies,
                Stream.of(gaps, ofVpcs, removals.gaps()).flatMap(List::stream).toList());
    }

    private static Optional<Gap> attempt(String system, Runnable read) {
        try {
            read.run();
            return Optional.empty();
        } catch (DeviceUnavailable fault) {
            return Optional.of(Gap.whole(system, String.valueOf(fault.getMessage())));
        } catch (RuntimeException bug) {
            LOG.error("The reading of {} failed", system, bug);
            return Optional.of(Gap.whole(system, DeviceText.shorten("The reading failed: " + bug)));
        }
    }

    private Readings.Ethernet read(Fabric fabric, Intent intent) {
        FabricDriver driver = drivers.of(fabric);
        List<ObservedObject> seen = driver.observeAll(ReadScope.ofPorts(
                intent.nodes().values().stream()
                        .filter(node -> fabric == Fabric.FRONTEND)
                        .map(node -> node.hardware().uplink())
                        .toList(),
                intent.desiredStates().getOrDefault(fabric, Map.of()).values()));
        // What a blueprint shows under such a hold is staged, and may not be what any switch runs.
        for (ObservedObject one : seen) {
            if (one.object() instanceof FabricObject.UnknownState unknown && unknown.leaf() == null) {
                throw new DeviceUnavailable(one.toString());
            }
        }
        return new Readings.Ethernet(seen, driver.keepsDefinitions());
    }

    /** Fills in how each policy differs, or else a gap for the VPC whose policy cannot be compared. */
    private void readFirewall(Intent intent, Map<FirewallPolicy, List<String>> differences, List<Gap> gaps) {
        Bisection.runOnDevice(
                intent.perimeters().values().stream()
                        .filter(VpcPerimeter::isAutomated)
                        .toList(),
                part -> differences.putAll(firewall.orElseThrow(FirewallDriver::missing)
                        .differences(part.stream()
                                .map(perimeter -> perimeter.policy(site))
                                .toList())),
                (perimeter, failure) -> gaps.add(FirewallCheck.gapOf(perimeter.vpc(), failure)));
    }

    @Override
    public void close() {
        threads.close();
    }
}
