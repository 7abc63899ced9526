package dev.weft.fabric;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One reading of a fabric, indexed so that each of many plans looks only at its own part. */
final class Holdings {
    private final Map<FabricObject.Key, Observed> byKey = new HashMap<>();
    private final Map<String, List<Observed>> byVrf = new HashMap<>();
    private final Map<String, List<Observed>> byName = new HashMap<>();
    private final List<FabricObject> shared = new ArrayList<>();

    Holdings(List<Observed> all) {
        for (Observed seen : all) {
            FabricObject object = seen.object();
            byKey.put(object.key(), seen);
            byVrf.computeIfAbsent(object.vrf(), vrf -> new ArrayList<>()).add(seen);
            byName.computeIfAbsent(object.key().name(), name -> new ArrayList<>())
                    .add(seen);
            if (object instanceof FabricObject.SharedSegment) {
                shared.add(object);
            }
        }
    }

    Map<FabricObject.Key, Observed> coveredBy(Goal goal) {
        Map<FabricObject.Key, Observed> covered = new HashMap<>();
        Stream.concat(
                        Stream.ofNullable(goal.wholeVrf() ? byVrf.get(goal.vrf()) : null),
                        goal.segments().stream().flatMap(name -> Stream.ofNullable(byName.get(name))))
                .flatMap(List::stream)
                .filter(seen -> goal.covers(seen.object()))
                .forEach(seen -> covered.put(seen.object().key(), seen));
        return covered;
    }

    Plug.Step nextFor(Plug plug) {
        return plug.next(requireNonNull(byKey.get(plug.port().key()), "The driver did not report the port"), shared);
    }
}
