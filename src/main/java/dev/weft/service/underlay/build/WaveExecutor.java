package dev.weft.service.underlay.build;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.sync.Progress;
import dev.weft.domain.ethernet.ConfigDiff;
import dev.weft.domain.ethernet.UnderlayDriver;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Fanout;
import dev.weft.platform.device.Fence;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.SwitchName;
import dev.weft.service.underlay.FabricLayout.Router;
import dev.weft.service.underlay.FabricPlan;
import dev.weft.service.underlay.build.SwitchChange.State;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Carries out one reconciliation run of a deployment on its switches: a comparison, a wave, a check or a rollback. */
record WaveExecutor(
        Deployment deployment,
        FabricPlan plan,
        UnderlayRenderer wanted,
        UnderlayDriver driver,
        Deployments store,
        Fanout fanout) {
    private static final int SESSIONS_NAMED = 8;

    Progress compare(Function<String, List<String>> pairOf) {
        List<Router> routers = plan.layout().switches();
        Optional<String> busy = busy(routers.stream().map(Router::name).toList());
        if (busy.isPresent()) {
            return new Progress.Later(busy.get());
        }
        List<SwitchChange> found = fanout.map(
                routers,
                router -> on(
                        router.name(),
                        device -> new SwitchChange(
                                router.name(),
                                0,
                                State.UNCHANGED,
                                driver.compare(wanted.of(router)),
                                List.copyOf(driver.established(device)))));
        Map<String, Integer> waves = Waves.of(
                found.stream()
                        .filter(it -> !it.difference().changesNothing())
                        .map(it -> plan.router(it.name()))
                        .toList(),
                deployment.atOnce(),
                pairOf);
        store.compared(
                deployment.id(),
                found.stream()
                        .map(it -> waves.containsKey(it.name())
                                ? new SwitchChange(
                                        it.name(),
                                        waves.getOrDefault(it.name(), 0),
                                        State.WAITING,
                                        it.difference(),
                                        it.upBefore())
                                : it)
                        .toList());
        return new Progress.Done();
    }

    Stream<String> forecast() {
        try {
            return fanout
                    .map(
                            plan.layout().switches(),
                            router -> on(
                                    router.name(),
                                    device -> driver.compare(wanted.of(router))
                                            .lines()
                                            .map(line -> device + ": " + line)
                                            .toList()))
                    .stream()
                    .flatMap(List::stream);
        } catch (Batch.RejectedCall no) {
            throw new Refusal(Problem.WRONG_STATE, String.valueOf(no.getMessage()));
        }
    }

    /** @param written the switches that this step has already written to, which must have the change by now */
    Progress send(Set<String> written, Fence fence) {
        List<SwitchChange> changes = inHand();
        // A wave starts only when none of its switches is busy. In a rollback, a busy switch delays only itself.
        Optional<String> busy = isUndoing()
                ? Optional.empty()
                : busy(changes.stream().map(SwitchChange::name).toList());
        if (busy.isPresent()) {
            return new Progress.Later(busy.get());
        }
        Set<String> sent = fanout
                .map(
                        changes,
                        change -> on(change.name(), device -> {
                            if (isUndoing() && driver.busyWith(device).isPresent()) {
                                return Optional.of("a wait for " + device);
                            }
                            ConfigDiff left = isUndoing()
                                    ? driver.remainder(
                                            device, change.difference().reversed())
                                    : approvedPart(change);
                            if (left.changesNothing()) {
                                if (isUndoing()) {
                                    store.mark(deployment.id(), change.name(), State.ROLLED_BACK);
                                }
                                return Optional.<String>empty();
                            }
                            if (written.contains(change.name())) {
                                throw new Batch.RejectedCall(
                                        false,
                                        "it lacks a change that it was sent: "
                                                + left.lines().findFirst().orElseThrow());
                            }
                            store.mark(deployment.id(), change.name(), State.SENT);
                            driver.make(device, left, fence);
                            return Optional.of(change.name());
                        }))
                .stream()
                .flatMap(Optional::stream)
                .collect(toSet());
        return sent.isEmpty() ? new Progress.Done() : new Progress.Sent(sent);
    }

    private ConfigDiff approvedPart(SwitchChange change) {
        ConfigDiff now = driver.compare(wanted.of(plan.router(change.name())));
        now.beyond(change.difference()).ifPresent(line -> {
            throw new Batch.RejectedCall(
                    false, "it has changed since the approval, which did not cover \"" + line + "\"; deploy again");
        });
        return now;
    }

    Progress awaitRest() {
        return busy(inHand().stream().map(SwitchChange::name).toList())
                .<Progress>map(Progress.Underway::new)
                .orElse(new Progress.MoreToSend());
    }

    /**
     * Checks the wave's BGP sessions. A switch that does not answer may have been cut off by the change, so it is
     * treated like a session that is down, and the timeout leads to a rollback.
     */
    Progress checkSessions() {
        Map<String, List<Waves.Session>> due =
                Waves.dueAfter(deployment.wave(), store.changesOf(deployment.id()), plan.layout()).stream()
                        .collect(groupingBy(Waves.Session::device, LinkedHashMap::new, toList()));
        List<Waves.Session> down;
        try {
            down = fanout
                    .map(due.entrySet(), its -> {
                        Set<String> up = on(its.getKey(), driver::established);
                        return its.getValue().stream().filter(session -> !up.contains(session.peer()));
                    })
                    .stream()
                    .flatMap(sessions -> sessions)
                    .toList();
        } catch (DeviceUnavailable silent) {
            return new Progress.Underway(String.valueOf(silent.getMessage()));
        }
        return down.isEmpty()
                ? new Progress.Done()
                : new Progress.Underway(
                        "BGP is not established on " + down.size() + " of wave " + deployment.wave() + "'s sessions: "
                                + down.stream()
                                        .limit(SESSIONS_NAMED)
                                        .map(Waves.Session::toString)
                                        .collect(joining(", ")));
    }

    private boolean isUndoing() {
        return deployment.stage() == Deployment.Stage.ROLLING_BACK;
    }

    /**
     * Returns the changes to apply or to roll back now. A rollback keeps the earlier waves, which have passed their
     * checks, unless that would leave the fabric half renumbered.
     */
    private List<SwitchChange> inHand() {
        List<SwitchChange> all = store.changesOf(deployment.id());
        boolean everyWave = isUndoing() && Waves.renumbers(all);
        return all.stream()
                .filter(change ->
                        (everyWave || change.wave() == deployment.wave()) && (!isUndoing() || change.isTouched()))
                .toList();
    }

    private Optional<String> busy(List<String> names) {
        return fanout.map(names, name -> on(name, driver::busyWith).map(work -> name + " is " + work)).stream()
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** Runs a call on a switch, and adds the switch's name to any error. */
    private static <T> T on(String name, Function<SwitchName, T> call) {
        try {
            return call.apply(new SwitchName(name));
        } catch (Batch.RejectedCall no) {
            throw new Batch.RejectedCall(false, "on " + name + ": " + no.getMessage());
        } catch (DeviceUnavailable fault) {
            throw new DeviceUnavailable("on " + name + ": " + fault.getMessage(), fault);
        }
    }
}
