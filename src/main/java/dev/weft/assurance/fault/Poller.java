package dev.weft.assurance.fault;

import static java.util.stream.Collectors.toSet;

import dev.weft.assurance.Intent;
import dev.weft.assurance.drift.Sweeper;
import dev.weft.device.DeviceText;
import dev.weft.device.DeviceUnavailable;
import dev.weft.fabric.Drivers;
import dev.weft.fabric.Fabric;
import dev.weft.fabric.SwitchPort;
import dev.weft.fabric.Vital;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** After each sweep, asks the fabrics what is down. What NetQ has reported is left for NetQ to take back. */
@Component
class Poller {
    private static final Logger LOG = LoggerFactory.getLogger(Poller.class);

    private final Drivers drivers;
    private final Faults faults;
    private final FaultDesk desk;

    Poller(Drivers drivers, Faults faults, FaultDesk desk) {
        this.drivers = drivers;
        this.faults = faults;
        this.desk = desk;
    }

    @EventListener
    void poll(Sweeper.Swept swept) {
        Stream.of(Fabric.values()).filter(drivers::has).forEach(fabric -> {
            try {
                report(drivers.of(fabric).vitals(), inUse(swept.inspection().intent(), fabric));
            } catch (DeviceUnavailable fault) {
                LOG.warn("The {} fabric could not be polled: {}", fabric.target(), fault.getMessage());
            }
        });
    }

    /** Any other port may well be dark. */
    private static Set<SwitchPort> inUse(Intent intent, Fabric fabric) {
        return intent.settledServers()
                .flatMap(server -> intent.hardwareOf(server).portsOn(fabric).stream())
                .collect(toSet());
    }

    private void report(List<Vital> vitals, Set<SwitchPort> inUse) {
        Set<List<String>> down = faults.open().stream()
                .filter(fault -> fault.origin() == Fault.Origin.POLLING && fault.status() == Fault.State.DOWN)
                .map(fault -> List.of(fault.kind().name(), fault.device(), fault.part()))
                .collect(toSet());
        vitals.stream()
                .filter(vital -> vital.up()
                        ? down.contains(
                                List.of(vital.kind().name(), vital.device().value(), vital.part()))
                        : vital.kind() != Vital.Kind.LINK
                                || inUse.contains(new SwitchPort(vital.device(), vital.part())))
                .forEach(vital -> desk.report(new Fault.Event(
                        Fault.Kind.valueOf(vital.kind().name()),
                        vital.device().value(),
                        vital.part(),
                        !vital.up(),
                        Fault.Origin.POLLING,
                        DeviceText.shorten("It is " + vital.vendorState()))));
    }
}
