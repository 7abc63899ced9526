package dev.weft.fabric;

import static java.util.stream.Collectors.toSet;

import dev.weft.device.Fence;
import dev.weft.device.Rejection;
import dev.weft.sync.Need;
import dev.weft.sync.Progress;
import dev.weft.sync.SyncRequest;
import dev.weft.sync.SyncTarget;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The frontend fabric as a target of syncs: render, observe, diff, and then apply or judge. */
@Component
public class FrontendFabric implements SyncTarget {

    public static final String NAME = "frontend";

    private static final Logger LOG = LoggerFactory.getLogger(FrontendFabric.class);

    private final List<FabricIntent> intents;
    private final FabricDriver driver;

    FrontendFabric(List<FabricIntent> intents, FabricDriver driver) {
        this.intents = intents;
        this.driver = driver;
    }

    /** Asks for a resource's intent to be on the fabric. */
    public static Need toHold(UUID subject) {
        return new Need(NAME, subject, false);
    }

    /** Asks for what a resource no longer wants to be gone, so that its IDs can be freed. */
    public static Need toDrop(UUID subject) {
        return new Need(NAME, subject, true);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence) {
        Map<SyncRequest, List<Change>> own = new LinkedHashMap<>();
        Map<FabricObject.Key, Change> all = new LinkedHashMap<>();
        plans(requests).forEach((request, plan) -> {
            List<Change> changes = plan.sendable(request.written());
            own.put(request, changes);
            changes.forEach(change -> all.put(change.object().key(), change));
        });
        all.values().forEach(change -> LOG.debug("{}", change.summary()));
        List<Rejection> rejections = all.isEmpty() ? List.of() : driver.apply(List.copyOf(all.values()), fence);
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
        Collection<Goal> goals = render(subjects).values();
        return seesDevices -> {
            Holdings actual = observe(goals);
            return goals.stream()
                    .flatMap(goal -> Plan.diff(goal, actual).changes().stream())
                    .map(change -> seesDevices ? change.summary() : change.summaryForTenant());
        };
    }

    private Map<UUID, Goal> render(Set<UUID> subjects) {
        Map<UUID, Goal> goals = new HashMap<>();
        intents.forEach(intent -> goals.putAll(intent.render(subjects)));
        return goals;
    }

    private Holdings observe(Collection<Goal> goals) {
        return new Holdings(driver.observe(Scope.of(goals)));
    }

    private Map<SyncRequest, Plan> plans(List<SyncRequest> requests) {
        Map<UUID, Goal> goals = render(SyncRequest.subjects(requests));
        Holdings actual = observe(goals.values());
        Map<SyncRequest, Plan> plans = new LinkedHashMap<>();
        for (SyncRequest request : requests) {
            Goal goal = goals.get(request.subject());
            if (goal != null) {
                plans.put(request, Plan.diff(goal, actual));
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
            // Held up only by what another request wants on another switch, which the next batch will lack.
            return new Progress.MoreToSend();
        }
        return Progress.ofWrite(changes.stream().map(Change::id).collect(toSet()), own);
    }
}
