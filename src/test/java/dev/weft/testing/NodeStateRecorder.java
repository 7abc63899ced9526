package dev.weft.testing;

import dev.weft.sandbox.sim.Simulator;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Inspects a node after every write to any device, and records each state that it has been in. */
public final class NodeStateRecorder implements AutoCloseable {
    /** @param disk the instance whose data is on the node's disk */
    public record Moment(Set<String> networks, Set<String> pkeys, boolean runsTenantSystem, String disk) {}

    private final List<Moment> moments = new ArrayList<>();
    private final SimulatedNode rack;

    public NodeStateRecorder(SimulatedNode rack) {
        this.rack = rack;
        simulators()
                .forEach(device -> device.watch(call -> {
                    if (!call.method().equals("GET")) {
                        look();
                    }
                }));
    }

    private Stream<Simulator> simulators() {
        return Stream.of(
                rack.devices().frontend(), rack.devices().ufm(), rack.devices().metal());
    }

    private synchronized void look() {
        moments.add(new Moment(
                rack.networks(),
                rack.pkeys(),
                rack.devices().metal().runsTenantSystem(rack.name()),
                rack.machine().path("disk").asText()));
    }

    public synchronized List<Moment> moments() {
        return List.copyOf(moments);
    }

    @Override
    public void close() {
        simulators().forEach(device -> device.watch(call -> {}));
    }
}
