package dev.weft.fabric;

import dev.weft.sync.SyncTarget;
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
record Forecast(List<Collection<Goal>> steps, Supplier<FabricDriver> driver) implements SyncTarget.Preview {
    /** A port leaves, and then joins. */
    private static final int ROUNDS_IN_A_STEP = 2;

    @Override
    public SyncTarget.Preview then(SyncTarget.Preview next) {
        return new Forecast(
                Stream.concat(steps.stream(), ((Forecast) next).steps.stream()).toList(), driver);
    }

    @Override
    public Stream<String> changes(boolean seesDevices) {
        List<Goal> goals = steps.stream().flatMap(Collection::stream).toList();
        if (goals.stream().allMatch(Goal::asksNothing)) {
            return Stream.empty();
        }
        Map<FabricObject.Key, Observed> held = new HashMap<>();
        driver.get()
                .observe(Scope.of(goals))
                .forEach(seen -> held.put(seen.object().key(), seen));
        List<Change> all = new ArrayList<>();
        for (Collection<Goal> step : steps) {
            for (int round = 0; round < ROUNDS_IN_A_STEP; round++) {
                List<Change> changes = step.stream()
                        .map(Plan.against(
                                List.copyOf(held.values()), driver.get().keepsDefinitions()))
                        .flatMap(plan -> plan.changes().stream())
                        .toList();
                changes.forEach(change -> held.compute(
                        change.object().key(),
                        (key, old) -> change.isRemoval()
                                ? null
                                : new Observed(
                                        change.object(), Observed.Rollout.SETTLED, "planned", change.definition())));
                all.addAll(changes);
            }
        }
        return all.stream().map(change -> seesDevices ? change.summary() : change.summaryForTenant());
    }
}
