package dev.weft.service.offboarding;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.weft.core.isolation.IsolationDomains;
import dev.weft.core.isolation.TenantAllocation;
import dev.weft.core.operation.Operation;
import dev.weft.core.operation.Operations;
import dev.weft.core.sync.Progress;
import dev.weft.core.sync.SyncRequest;
import dev.weft.core.sync.SyncTarget;
import dev.weft.platform.device.DeviceText;
import dev.weft.platform.device.Fanout;
import dev.weft.platform.device.Fence;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Removes a leaving tenant's resources through the sync queue, and finally checks that its IDs in the isolation domains
 * are unused. Each reconciliation run starts every removal that has become possible, so a stuck removal delays only
 * those that depend on it.
 */
@Component
class OffboardingTarget implements SyncTarget, AutoCloseable {

    static final String NAME = "offboarding";

    // A separate thread keeps the new flows out of the engine command that runs the sync.
    private final Fanout thread = new Fanout(NAME, 1);
    private final Offboardings offboardings;
    private final Operations operations;
    private final TenantTeardown teardown;
    private final IsolationDomains domains;

    OffboardingTarget(
            Offboardings offboardings, Operations operations, TenantTeardown teardown, IsolationDomains domains) {
        this.offboardings = offboardings;
        this.operations = operations;
        this.teardown = teardown;
        this.domains = domains;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence) {
        return SyncRequest.answer(requests, request -> {
            if (request.removal()) {
                return new Progress.Sent(Set.of());
            }
            fence.beforeWrite();
            return thread.map(List.of(offboardings.get(request.subject())), this::advance)
                    .get(0);
        });
    }

    @Override
    public Map<SyncRequest, Progress> readBack(List<SyncRequest> requests) {
        return SyncRequest.answer(
                requests,
                request -> request.removal()
                        ? checkAllocations(offboardings.get(request.subject()))
                        : new Progress.MoreToSend());
    }

    /**
     * Starts the removals that are possible now. The offboarding is blocked only if nothing is running and nothing can
     * start.
     */
    private Progress advance(ClosingRecord record) {
        Operation parent = operations.get(record.operationId());
        teardown.cancelRequests(offboardings.openOperations(record));
        List<Operation> open = offboardings.openOperations(record);
        TenantTeardown.Round round = teardown.startRemovals(parent, open);
        Map<Operation.State, Long> states =
                open.stream().collect(groupingBy(Operation::state, TreeMap::new, counting()));
        if (round.hasStartedAny() || states.keySet().stream().anyMatch(state -> state != Operation.State.BLOCKED)) {
            return new Progress.Later("the tenant's operations: " + states);
        }
        if (!open.isEmpty()) {
            return new Progress.Faulted(DeviceText.shorten(
                    "All that is left waits for BLOCKED operations, which are retried or abandoned with this one: "
                            + open.stream()
                                    .map(one -> one.kind() + " " + one.id())
                                    .collect(joining(", "))));
        }
        return round.obstacles().isEmpty()
                ? new Progress.Done()
                : new Progress.Faulted(DeviceText.shorten(String.join(". ", round.obstacles())));
    }

    private Progress checkAllocations(ClosingRecord record) {
        List<String> uses = eachAllocation(record, TenantAllocation::remainingUse)
                .flatMap(Optional::stream)
                .toList();
        return uses.isEmpty() ? new Progress.Done() : new Progress.Faulted(DeviceText.shorten(String.join(". ", uses)));
    }

    private <T> Stream<T> eachAllocation(ClosingRecord record, BiFunction<TenantAllocation, String, T> action) {
        return domains.allocations().stream()
                .flatMap(allocation -> Stream.ofNullable(record.allocations().get(allocation.key()))
                        .map(value -> action.apply(allocation, value)));
    }

    @Override
    public Preview preview(Set<UUID> subjects) {
        List<String> changes = subjects.stream()
                .map(offboardings::get)
                .flatMap(record -> Stream.of(
                                record.nodes().stream().map(node -> "Release and wipe " + node),
                                record.vpcs().stream()
                                        .map(vpc -> "Delete VPC " + vpc + ", with its firewall rules and peerings"),
                                eachAllocation(
                                        record, (allocation, value) -> "Give back " + allocation.describe(value)))
                        .flatMap(lines -> lines))
                .toList();
        return seesDevices -> changes.stream();
    }

    @Override
    public void close() {
        thread.close();
    }
}
