package dev.weft.domain.ethernet;

import static java.util.Objects.requireNonNull;

import dev.weft.domain.ethernet.FabricObject.UnknownState;
import dev.weft.platform.net.SwitchPort;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The result of one read of a fabric, indexed so that each of many plans can look up only its own objects. */
final class ObservedState {
    private final boolean keepsDefinitions;
    private final Map<FabricObject.Key, ObservedObject> byKey = new HashMap<>();
    private final Map<String, List<ObservedObject>> byVrf = new HashMap<>();
    private final Map<String, List<ObservedObject>> byName = new HashMap<>();
    private final List<FabricObject> shared = new ArrayList<>();
    private final List<ObservedObject> unknowns = new ArrayList<>();

    ObservedState(List<ObservedObject> all, boolean keepsDefinitions) {
        this.keepsDefinitions = keepsDefinitions;
        for (ObservedObject seen : all) {
            FabricObject object = seen.object();
            if (object instanceof FabricObject.PortUse) {
                continue;
            }
            byKey.put(object.key(), seen);
            byVrf.computeIfAbsent(object.vrf(), vrf -> new ArrayList<>()).add(seen);
            byName.computeIfAbsent(object.key().name(), name -> new ArrayList<>())
                    .add(seen);
            if (object instanceof FabricObject.SharedSegment) {
                shared.add(object);
            } else if (object instanceof UnknownState) {
                unknowns.add(seen);
            }
        }
    }

    boolean keepsDefinitions() {
        return keepsDefinitions;
    }

    /**
     * Whether the object takes part in the comparison. The desired state must cover it, and a VRF or a segment counts
     * only on a fabric that stores it separately from its placements.
     */
    boolean counts(FabricObject object, DesiredState desiredState) {
        return object.isDefinition() ? keepsDefinitions && desiredState.covers(object) : desiredState.covers(object);
    }

    Map<FabricObject.Key, ObservedObject> coveredBy(DesiredState desiredState) {
        Stream<String> ports = desiredState.serverScope() == null
                ? Stream.empty()
                : desiredState.serverScope().routed().stream().map(SwitchPort::toString);
        Map<FabricObject.Key, ObservedObject> covered = new HashMap<>();
        Stream.concat(
                        Stream.ofNullable(desiredState.readsVrf() ? byVrf.get(desiredState.vrf()) : null),
                        Stream.concat(desiredState.segments().stream(), ports)
                                .flatMap(name -> Stream.ofNullable(byName.get(name))))
                .flatMap(List::stream)
                .filter(seen -> counts(seen.object(), desiredState))
                .forEach(seen -> covered.put(seen.object().key(), seen));
        return covered;
    }

    List<ObservedObject> unknownsFor(DesiredState desiredState) {
        return unknowns.stream()
                .filter(unknown -> ((UnknownState) unknown.object()).affects(desiredState.dependsOn()))
                .toList();
    }

    DesiredPort.Step nextFor(ServerScope serverScope) {
        if (serverScope.desiredPort() != null) {
            return serverScope
                    .desiredPort()
                    .next(
                            requireNonNull(
                                    byKey.get(serverScope.desiredPort().port().key()),
                                    "The driver did not report the port"),
                            shared);
        }
        return new DesiredPort.Step(
                null,
                serverScope.tuned().stream()
                        .map(FabricObject.Tuning::forRoce)
                        .flatMap(wanted -> Stream.ofNullable(byKey.get(wanted.key()))
                                .map(ObservedObject::object)
                                .filter(held -> !held.equals(wanted)))
                        .map(held -> held.key() + " is not set up for RoCE (" + held.details() + "); tune it first")
                        .toList());
    }
}
