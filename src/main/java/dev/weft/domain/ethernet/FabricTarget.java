package dev.weft.domain.ethernet;

import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.sync.Progress;
import dev.weft.core.sync.SyncRequest;
import dev.weft.core.sync.SyncTarget;
import dev.weft.platform.device.Fence;
import dev.weft.platform.device.Rejection;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reconciles an Ethernet fabric. It renders the desired state, reads the fabric and compares the two. It then either
 * applies the difference or, on a read-back, reports each request's progress.
 */
public final class FabricTarget implements SyncTarget {

    private static final Logger LOG = LoggerFactory.getLogger(FabricTarget.class);

    private final FabricIntent intent;
    private final Fabric fabric;
    private final Supplier<FabricDriver> driver;

    public FabricTarget(Fabric fabric, FabricIntent intent, Supplier<FabricDriver> driver) {
        this.fabric = fabric;
        this.intent = intent;
        this.driver = driver;
    }

    @Override
    public String name() {
        return fabric.target();
    }

    @Override
    public Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence) {
        Map<SyncRequest, ChangePlan> plans = plans(requests);
        if (plans.values().stream().anyMatch(ChangePlan::isUnfinished)) {
            driver.get().resume(fence);
        }
        Map<SyncRequest, List<Change>> own = new LinkedHashMap<>();
        Map<FabricObject.Key, Change> all = new LinkedHashMap<>();
        plans.forEach((request, plan) -> {
            List<Change> changes = plan.sendable(request.written());
            own.put(request, changes);
            changes.forEach(change -> all.put(change.object().key(), change));
        });
        all.values().forEach(change -> LOG.debug("{}", change.summary()));
        List<Rejection> rejections = all.isEmpty() ? List.of() : driver.get().apply(List.copyOf(all.values()), fence);
        return answer(requests, own, (request, changes) -> outcome(changes, rejections));
    }

    @Override
    public Map<SyncRequest, Progress> readBack(List<SyncRequest> requests) {
        return answer(requests, plans(requests), (request, plan) -> plan.progress(request.written()));
    }

    @Override
    public boolean sharesDeploys() {
        return true;
    }

    @Override
    public Preview preview(Set<UUID> subjects) {
        return new FabricPreview(intent.render(fabric, subjects).values(), driver);
    }

    @Override
    public List<List<String>> changesOf(List<Preview> steps, boolean seesDevices) {
        return FabricPreview.inOrder(
                steps.stream().map(step -> ((FabricPreview) step).desired()).toList(), driver, seesDevices);
    }

    private ObservedState observe(Collection<DesiredState> desiredStates, boolean freesNothing) {
        return desiredStates.stream().allMatch(DesiredState::asksNothing)
                ? new ObservedState(List.of(), true)
                : new ObservedState(
                        driver.get().observe(ReadScope.of(desiredStates, freesNothing)),
                        driver.get().keepsDefinitions());
    }

    private Map<SyncRequest, ChangePlan> plans(List<SyncRequest> requests) {
        Map<UUID, DesiredState> desiredStates = intent.render(fabric, SyncRequest.subjects(requests));
        ObservedState actual = observe(desiredStates.values(), requests.stream().noneMatch(SyncRequest::removal));
        Map<SyncRequest, ChangePlan> plans = new LinkedHashMap<>();
        for (SyncRequest request : requests) {
            DesiredState desiredState = desiredStates.get(request.subject());
            if (desiredState != null) {
                ChangePlan plan = ChangePlan.diff(desiredState, actual);
                plans.put(request, request.removal() ? plan : plan.sparingHandMade());
            }
        }
        return plans;
    }

    private static <T> Map<SyncRequest, Progress> answer(
            List<SyncRequest> requests, Map<SyncRequest, T> work, BiFunction<SyncRequest, T, Progress> judge) {
        return SyncRequest.answer(requests, request -> {
            T done = work.get(request);
            return done == null
                    ? new Progress.Faulted(request.subject() + " is no longer stored")
                    : judge.apply(request, done);
        });
    }

    private static Progress outcome(List<Change> changes, List<Rejection> rejections) {
        Set<String> names = changes.stream().map(Change::name).collect(toSet());
        List<Rejection> own = rejections.stream()
                .filter(rejection -> names.contains(rejection.object()))
                .toList();
        if (!own.isEmpty()
                && own.stream()
                        .noneMatch(no -> changes.stream()
                                .anyMatch(change -> no.concerns(
                                        change.name(), change.object().key().place())))) {
            // The rejection concerns only another request's change on another switch. The next batch will not include
            // that change, so this request is sent again.
            return new Progress.MoreToSend();
        }
        return Progress.ofWrite(changes.stream().map(Change::id).collect(toSet()), own);
    }
}
