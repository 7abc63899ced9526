package dev.weft.offboarding;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.weft.device.DeviceText;
import dev.weft.infiniband.Infiniband;
import dev.weft.infiniband.Partition;
import dev.weft.net.PKey;
import dev.weft.operation.Operation;
import dev.weft.operation.Operations;
import dev.weft.operation.Rehearsal;
import dev.weft.operation.Reservation;
import dev.weft.sync.Need;
import dev.weft.sync.Progress;
import dev.weft.sync.SyncRequest;
import dev.weft.sync.SyncTarget;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What is left of a leaving tenant, as a target of syncs: its open operations, and in the end its partition. */
@Component
record Leftovers(Offboardings offboardings, Operations operations, Infiniband infiniband)
        implements SyncTarget.Watched, Rehearsal {
    static final String NAME = "offboarding";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Map<SyncRequest, Progress> readBack(List<SyncRequest> requests) {
        return SyncRequest.answer(requests, request -> {
            ClosingRecord record = offboardings.get(request.subject());
            return request.removal() ? partition(record) : parts(record);
        });
    }

    private Progress parts(ClosingRecord record) {
        Map<Operation.State, Long> open = operations.all(offboardings.openOperations(record)).stream()
                .collect(groupingBy(Operation::state, TreeMap::new, counting()));
        if (open.containsKey(Operation.State.BLOCKED)) {
            return new Progress.Faulted(
                    "Some of the tenant's operations are BLOCKED, and a retry of this one retries its parts: " + open);
        }
        return open.isEmpty() ? new Progress.Done() : new Progress.Underway("the tenant's operations: " + open);
    }

    private Progress partition(ClosingRecord record) {
        Partition held = record.pkey() == null || !infiniband.isConfigured()
                ? null
                : infiniband.partitions().get(PKey.of(record.pkey()));
        return held == null || held.members().isEmpty()
                ? new Progress.Done()
                : new Progress.Faulted(DeviceText.shorten(
                        "PKey " + record.pkey() + " still has members that Weft did not add; remove them in UFM: "
                                + held.members().keySet()));
    }

    @Override
    public void rehearse(Reservation reservation, Syncs syncs) {
        if (reservation.kind() == Operation.Kind.OFFBOARD_TENANT) {
            syncs.of(new Need(NAME, reservation.resourceId(), false));
        }
    }

    @Override
    public Preview preview(Set<UUID> subjects) {
        List<String> changes = subjects.stream()
                .map(offboardings::get)
                .flatMap(record -> Stream.of(
                                record.nodes().stream().map(node -> "Release and wipe " + node),
                                record.vpcs().stream()
                                        .map(vpc -> "Delete VPC " + vpc + ", with its firewall rules and peerings"),
                                Stream.ofNullable(record.pkey()).map(pkey -> "Give back PKey " + pkey))
                        .flatMap(lines -> lines))
                .toList();
        return seesDevices -> changes.stream();
    }
}
