package dev.weft.assurance.fault;

import static java.util.stream.Collectors.toSet;

import dev.weft.assurance.drift.Sweeper;
import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.FabricDrivers;
import dev.weft.domain.ethernet.FaultEvent;
import dev.weft.domain.ethernet.OperStatus;
import dev.weft.platform.device.DeviceText;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.net.SwitchPort;
import dev.weft.service.ethernet.EthernetDomain;
import dev.weft.service.ethernet.EthernetIntent;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * Asks the fabrics after each sweep what is down. It reports recovery only for faults that polling found, and leaves
 * those that NetQ reported for NetQ to clear.
 */
@Component
class FaultPoller {
    private static final Logger LOG = LoggerFactory.getLogger(FaultPoller.class);

    private final FabricDrivers drivers;
    private final Faults faults;
    private final FaultService faultService;

    FaultPoller(FabricDrivers drivers, Faults faults, FaultService faultService) {
        this.drivers = drivers;
        this.faults = faults;
        this.faultService = faultService;
    }

    @EventListener
    void poll(Sweeper.Swept swept) {
        Stream.of(Fabric.values()).filter(drivers::has).forEach(fabric -> {
            try {
                report(
                        drivers.of(fabric).operStatuses(),
                        inUse(swept.inspection().of(EthernetDomain.class).desired(), fabric));
            } catch (DeviceUnavailable fault) {
                LOG.warn("The {} fabric could not be polled: {}", fabric.target(), fault.getMessage());
            }
        });
    }

    /** Returns the ports of servers that have been handed over. Any other port may be down without a fault. */
    private static Set<SwitchPort> inUse(EthernetIntent intent, Fabric fabric) {
        return intent.settledServers()
                .flatMap(server -> intent.hardwareOf(server).portsOn(fabric).stream())
                .collect(toSet());
    }

    private void report(List<OperStatus> operStatuses, Set<SwitchPort> inUse) {
        Set<List<String>> down = faults.open().stream()
                .filter(fault -> fault.origin() == FaultEvent.Origin.POLLING && fault.status() == Fault.State.DOWN)
                .map(fault -> List.of(fault.kind().name(), fault.device(), fault.part()))
                .collect(toSet());
        operStatuses.stream()
                .filter(operStatus -> operStatus.up()
                        ? down.contains(List.of(
                                operStatus.kind().name(), operStatus.device().value(), operStatus.part()))
                        : operStatus.kind() != OperStatus.Kind.LINK
                                || inUse.contains(new SwitchPort(operStatus.device(), operStatus.part())))
                .forEach(operStatus -> faultService.report(new FaultEvent(
                        FaultEvent.Kind.valueOf(operStatus.kind().name()),
                        operStatus.device().value(),
                        operStatus.part(),
                        !operStatus.up(),
                        FaultEvent.Origin.POLLING,
                        DeviceText.shorten("It is " + operStatus.vendorState()))));
    }
}
