package dev.weft.driver.nvue;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.ConfigDiff;
import dev.weft.domain.ethernet.OperStatus;
import dev.weft.domain.ethernet.SwitchUnderlay;
import dev.weft.domain.ethernet.UnderlayDriver;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Fence;
import dev.weft.platform.net.SwitchName;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Builds the underlay of one fabric's switches. */
record NvueUnderlay(Map<SwitchName, NvueSwitch> switches) implements UnderlayDriver {
    private NvueSwitch named(SwitchName name) {
        return Optional.ofNullable(switches.get(name))
                .orElseThrow(() -> new DeviceUnavailable(name + " is no longer in the fabric's nvue.switches"));
    }

    @Override
    public boolean knows(SwitchName name) {
        return switches.containsKey(name);
    }

    @Override
    public Optional<String> busyWith(SwitchName name) {
        return named(name).busyWith();
    }

    @Override
    public ConfigDiff compare(SwitchUnderlay wanted) {
        SwitchConfig before = named(wanted.name()).read();
        SwitchConfig after = before.copy();
        new UnderlayEditor(after, wanted).write();
        SwitchLimits.check(before, after, named(wanted.name()).aclEntries());
        return ConfigTrees.between(before.tree(), after.tree());
    }

    @Override
    public ConfigDiff remainder(SwitchName name, ConfigDiff difference) {
        ObjectNode before = named(name).read().tree();
        return ConfigTrees.between(before, ConfigTrees.with(before, difference));
    }

    @Override
    public void make(SwitchName name, ConfigDiff difference, Fence fence) {
        ObjectNode before = named(name).read().tree();
        named(name).revise(PatchBuilder.between(before, ConfigTrees.with(before, difference)), true, fence);
    }

    @Override
    public Set<String> established(SwitchName name) {
        return named(name)
                .sessions()
                .filter(OperStatus::up)
                .map(OperStatus::part)
                .collect(toSet());
    }
}
