package dev.weft.service.instance;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.sync.Progress;
import dev.weft.core.sync.SyncRequest;
import dev.weft.core.sync.SyncTarget;
import dev.weft.domain.baremetal.Machine;
import dev.weft.domain.baremetal.MetalDriver;
import dev.weft.domain.baremetal.MetalDriver.Action;
import dev.weft.platform.device.Fence;
import dev.weft.platform.device.Rejection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import org.springframework.stereotype.Component;

/** Reconciles the machines in the bare-metal controller with their instances' stages. */
@Component
class MachineTarget implements SyncTarget {
    static final String NAME = MetalDriver.TARGET;

    private final Instances instances;
    private final BareMetalService metal;
    private final FirstBootBuilder firstBoots;

    MachineTarget(Instances instances, BareMetalService metal, FirstBootBuilder firstBoots) {
        this.instances = instances;
        this.metal = metal;
        this.firstBoots = firstBoots;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence) {
        return judge(requests, (instance, plan) -> {
            try {
                return start(instance, plan.actions(), fence);
            } catch (MetalDriver.AtCapacity full) {
                return new Progress.Later(instance.node() + ": " + full.getMessage());
            }
        });
    }

    private Progress start(Instance instance, List<Action> actions, Fence fence) {
        for (Action action : actions) {
            Optional<Rejection> no = metal.driver()
                    .start(action, instance.node(), instance.id(), () -> firstBoots.issue(instance), fence);
            if (no.isPresent()) {
                return Progress.ofWrite(Set.of(), List.of(no.get()));
            }
        }
        return new Progress.Sent(actions.stream().map(Action::name).collect(toSet()));
    }

    @Override
    public Map<SyncRequest, Progress> readBack(List<SyncRequest> requests) {
        return judge(
                requests,
                (instance, plan) -> plan.progress() instanceof Progress.Refused refused
                        ? new Progress.Refused(instance.node() + ": " + refused.reason())
                        : plan.progress());
    }

    @Override
    public Preview preview(Set<UUID> subjects) {
        List<Instance> all = instances.holding(subjects);
        return seesDevices -> all.stream().map(MachineTarget::summary);
    }

    private static String summary(Instance instance) {
        String node = instance.node();
        return switch (instance.stages().machine()) {
            case UNTOUCHED -> "Give up the claim on " + node;
            case CLAIMED -> "Claim " + node + " and power it off";
            case INSTALLED -> "Install " + instance.image() + " on " + node;
            case ON -> "Power on " + node;
            case OFF -> "Power off " + node;
            case WIPED -> "Wipe " + node;
        };
    }

    private Map<SyncRequest, Progress> judge(
            List<SyncRequest> requests, BiFunction<Instance, MachinePlan, Progress> outcome) {
        Map<UUID, Instance> all = instances.holding(SyncRequest.subjects(requests)).stream()
                .collect(toMap(Instance::id, instance -> instance));
        Map<String, Machine> machines =
                metal.driver().observe(all.values().stream().map(Instance::node).collect(toSet()));
        return SyncRequest.answer(requests, request -> {
            Instance instance = all.get(request.subject());
            if (instance == null) {
                return new Progress.Faulted(request.subject() + " no longer holds a node");
            }
            Set<Action> sent = request.written().stream().map(Action::valueOf).collect(toSet());
            return outcome.apply(
                    instance,
                    MachinePlan.of(instance.stages().machine(), instance.id(), machines.get(instance.node()), sent));
        });
    }
}
