package dev.weft.assurance.fault;

import static java.util.stream.Collectors.toMap;

import dev.weft.assurance.Readings;
import dev.weft.assurance.drift.Sweeper;
import dev.weft.device.DeviceText;
import dev.weft.fabric.Fabric;
import dev.weft.fabric.FabricObject;
import dev.weft.fabric.Observed;
import dev.weft.operation.Flows;
import dev.weft.operation.Intake;
import dev.weft.operation.Operation;
import dev.weft.operation.Operations;
import dev.weft.operation.Reservation;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Opens a fault for the first event, merges the rest into it, and ends its task once it has stayed up. */
@Service
public class FaultDesk {
    private final Faults faults;
    private final FaultSettings settings;
    private final Intake intake;
    private final Operations operations;
    private final Flows flows;
    private final TransactionTemplate transactions;

    FaultDesk(
            Faults faults,
            FaultSettings settings,
            Intake intake,
            Operations operations,
            Flows flows,
            TransactionTemplate transactions) {
        this.faults = faults;
        this.settings = settings;
        this.intake = intake;
        this.operations = operations;
        this.flows = flows;
        this.transactions = transactions;
    }

    public void report(Fault.Event event) {
        transactions.executeWithoutResult(transaction -> {
            if (!faults.merge(event) && event.down()) {
                intake.acceptOwn(operationId -> {
                    Fault fault = faults.insert(event, operationId);
                    return Reservation.ofSite(
                            Operation.Kind.HANDLE_FAULT, fault.id(), fault.title() + ": " + event.message());
                });
            }
        });
    }

    /** A switch that a sweep cannot read has failed. One that it can read may still have the fault that NetQ reports. */
    @EventListener
    void poll(Sweeper.Swept swept) {
        Collection<Readings.Ethernet> fabrics =
                swept.inspection().readings().fabrics().values();
        Map<String, String> unread = fabrics.stream()
                .flatMap(fabric -> fabric.seen().stream())
                .filter(seen -> seen.object() instanceof FabricObject.Hold && seen.rollout() == Observed.Rollout.FAILED)
                .collect(toMap(
                        seen -> seen.object().key().name(),
                        seen -> DeviceText.shorten(seen.toString()),
                        (one, other) -> one));
        unread.forEach((device, why) ->
                report(new Fault.Event(Fault.Kind.SWITCH, device, "", true, Fault.Origin.POLLING, why)));
        if (swept.inspection().readings().gaps().stream()
                .noneMatch(gap -> Stream.of(Fabric.values())
                        .anyMatch(fabric -> fabric.target().equals(gap.system())))) {
            faults.open().stream()
                    .filter(fault -> fault.origin() == Fault.Origin.POLLING
                            && fault.status() == Fault.State.DOWN
                            && !unread.containsKey(fault.device()))
                    .forEach(fault -> report(new Fault.Event(
                            fault.kind(), fault.device(), "", false, Fault.Origin.POLLING, "it can be read again")));
        }
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void closeRecovered() {
        faults.operationsOfRecovered(settings.settle())
                .forEach(id -> transactions.executeWithoutResult(transaction -> flows.interrupt(operations.lock(id))));
    }
}
