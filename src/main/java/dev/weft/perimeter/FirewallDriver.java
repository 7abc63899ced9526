package dev.weft.perimeter;

import dev.weft.device.Fence;
import java.util.List;

/** Translates a VPC's policy for one vendor's firewall. It decides nothing. */
public interface FirewallDriver {

    /**
     * What the firewall holds otherwise than the policy says, a few words for each object. Of a closed VPC it should hold nothing.
     *
     * @throws DeviceUnavailable when a part could not be read
     */
    List<String> differences(FirewallPolicy policy);

    /**
     * Doing it twice does no harm.
     *
     * @throws Batch.TurnedDown when the firewall refuses
     * @throws DeviceUnavailable when it is unknown how far it got
     */
    void apply(FirewallPolicy policy, Fence fence);
}
