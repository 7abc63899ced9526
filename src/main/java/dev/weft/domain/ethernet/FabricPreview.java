package dev.weft.domain.ethernet;

import dev.weft.core.sync.SyncTarget;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The changes that a flow's steps would make, each on the fabric as the ones before would leave it.
 *
 * @param steps the goals at each
 */
record FabricPreview(List<Collection<DesiredState>> steps, Supplier<FabricDriver> driver)
        implements SyncTarget.Preview {
    /** A port leaves, and then joins. */
    private static final int ROUNDS_IN_A_STEP = 2;

    @Override
    public SyncTarget.Preview then(SyncTarget.Preview next) {
        return new FabricPreview(
                Stream.concat(steps.stream(), ((FabricPreview) next).steps.stream())
                        .toList(),
                driver);
    }

    @Override
    public Stream<String> changes(boolean seesDevices) {
        List<DesiredState> desiredStates =
                steps.stream().flatMap(Collection::stream).toList();
        if (desiredStates.stream().allMatch(DesiredState::asksNothing)) {
            return Stream.empty();
        }
        Map<FabricObject.Key, ObservedObject> held = new HashMap<>();
        driver.get()
                .observe(ReadScope.of(desiredStates))
                .forEach(seen -> held.put(seen.object().key(), seen));
        List<Change> all = new ArrayList<>();
        for (Collection<DesiredState> step : steps) {
            for (int round = 0; round < ROUNDS_IN_A_STEP; round++) {
                List<Change> changes = step.stream()
                        .map(ChangePlan.against(
                                List.copyOf(held.values()), driver.get().keepsDefinitions()))
                        .flatMap(plan -> plan.changes().stream())
                        .toList();
                changes.forEach(change -> held.compute(
                        change.object().key(),
                        (key, old) -> change.isRemoval()
                                ? null
                                : new ObservedObject(
                                        change.object(),
                                        ObservedObject.Rollout.SETTLED,
                                        "planned",
                                        change.definition())));
                all.addAll(changes);
            }
        }
        return all.stream().map(change -> seesDevices ? change.summary() : change.summaryForTenant());
    }
}
