package dev.weft.service.underlay.build;

import dev.weft.domain.ethernet.ConfigDiff;
import java.util.List;

/**
 * What a deployment does to one switch.
 *
 * @param wave 0 for a switch that already matches the plan
 * @param difference the change that is approved; a rollback applies its reverse
 * @param upBefore the BGP peers with which the switch had an established session when it was compared
 */
public record SwitchChange(String name, int wave, State state, ConfigDiff difference, List<String> upBefore) {
    public enum State {
        UNCHANGED,
        WAITING,
        /** This state is recorded before the write, so the switch may or may not have the change. */
        SENT,
        BUILT,
        ROLLED_BACK
    }

    boolean isTouched() {
        return state == State.SENT || state == State.BUILT;
    }

    public String summary() {
        return "%s, in wave %d: %d settings added and %d removed%s"
                .formatted(
                        name,
                        wave,
                        difference.added().size(),
                        difference.removed().size(),
                        difference.interrupts() ? "; its sessions restart" : "");
    }
}
