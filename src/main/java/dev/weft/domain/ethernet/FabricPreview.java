package dev.weft.domain.ethernet;

import dev.weft.core.sync.SyncTarget;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The changes that one step of a flow would make on a fabric. */
record FabricPreview(Collection<DesiredState> desired, Supplier<FabricDriver> driver) implements SyncTarget.Preview {
    /** A port first leaves its old network, and joins the new one in a second round. */
    private static final int ROUNDS_IN_A_STEP = 2;

    @Override
    public Stream<String> changes(boolean seesDevices) {
        return inOrder(List.of(desired), driver, seesDevices).get(0).stream();
    }

    /** Reads the fabric once, and compares each step with the state that the steps before it would leave. */
    static List<List<String>> inOrder(
            List<Collection<DesiredState>> steps, Supplier<FabricDriver> driver, boolean seesDevices) {
        List<DesiredState> desiredStates =
                steps.stream().flatMap(Collection::stream).toList();
        if (desiredStates.stream().allMatch(DesiredState::asksNothing)) {
            return steps.stream().map(step -> List.<String>of()).toList();
        }
        Map<FabricObject.Key, ObservedObject> held = new HashMap<>();
        driver.get()
                .observe(ReadScope.of(desiredStates))
                .forEach(seen -> held.put(seen.object().key(), seen));
        List<List<String>> all = new ArrayList<>();
        for (Collection<DesiredState> step : steps) {
            List<String> summaries = new ArrayList<>();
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
                changes.forEach(change -> summaries.add(seesDevices ? change.summary() : change.summaryForTenant()));
            }
            all.add(summaries);
        }
        return all;
    }
}
