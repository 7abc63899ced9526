package dev.weft.fabric;

import dev.weft.device.Fence;
import dev.weft.device.Rejection;
import java.util.List;

/** Translates between the neutral model and one vendor. It decides nothing. */
public interface FabricDriver {

    /**
     * Reads what the fabric holds within the scope. An object that is not listed is absent.
     *
     * @throws DeviceUnavailable when any part could not be read
     */
    List<Observed> observe(Scope scope);

    /**
     * Sends the changes and starts their rollout, without waiting for it. Sending a change twice does no harm.
     *
     * @return the objects that the fabric turned down; the others went ahead
     * @throws DeviceUnavailable when it is unknown how far the changes got
     */
    List<Rejection> apply(List<Change> changes, Fence fence);
}
