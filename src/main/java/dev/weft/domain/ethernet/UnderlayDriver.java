package dev.weft.domain.ethernet;

import dev.weft.platform.device.Fence;
import dev.weft.platform.net.SwitchName;
import java.util.Optional;
import java.util.Set;

/**
 * Builds the underlay of switches that have no controller, one switch at a time. Each call throws {@code DeviceUnavailable}
 * for what may pass, and {@code Batch.TurnedDown} for what the switch cannot take.
 */
public interface UnderlayDriver {
    boolean knows(SwitchName name);

    /** What the switch is in the middle of. Until that is over, a read of it says nothing. */
    Optional<String> busyWith(SwitchName name);

    ConfigDiff compare(SwitchUnderlay wanted);

    /** The part of a difference that has not been made. */
    ConfigDiff remainder(SwitchName name, ConfigDiff difference);

    /** Returns once the switch has taken it on. */
    void make(SwitchName name, ConfigDiff difference, Fence fence);

    /** The peers, by address or by port, with which a BGP session is established. */
    Set<String> established(SwitchName name);
}
