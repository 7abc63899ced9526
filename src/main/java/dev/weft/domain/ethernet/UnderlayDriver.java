package dev.weft.domain.ethernet;

import dev.weft.platform.device.Fence;
import dev.weft.platform.net.SwitchName;
import java.util.Optional;
import java.util.Set;

/**
 * Builds the underlay of switches that have no controller, one switch at a time. Each call throws {@code
 * DeviceUnavailable} for a failure that may be temporary, and {@code Batch.RejectedCall} when the switch rejects the
 * configuration.
 */
public interface UnderlayDriver {
    boolean knows(SwitchName name);

    /**
     * Describes the work that the switch is in the middle of, if any. A read of the switch is unreliable until that has
     * ended.
     */
    Optional<String> busyWith(SwitchName name);

    ConfigDiff compare(SwitchUnderlay wanted);

    /** Returns the part of a diff that has not been applied to the switch. */
    ConfigDiff remainder(SwitchName name, ConfigDiff difference);

    /** Applies the diff, and returns once the switch has applied it. */
    void make(SwitchName name, ConfigDiff difference, Fence fence);

    /** The peers, by address or by port, with which a BGP session is established. */
    Set<String> established(SwitchName name);
}
