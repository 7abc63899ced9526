package dev.weft.driver.ndfc;

import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ObservedObject.Rollout;

/**
 * Why a switch's own configuration keeps something from counting as in force, whatever the controller calls it.
 *
 * @param passing whether the same request can succeed once the switch has been seen to
 */
record ConfigMismatch(String reason, Rollout rollout, boolean passing) {
    static final ConfigMismatch UNREADABLE =
            new ConfigMismatch("NDFC does not give the switch's running configuration", Rollout.STAGED, true);

    static ConfigMismatch fault(String reason) {
        return new ConfigMismatch(reason, Rollout.FAILED, true);
    }

    ObservedObject against(FabricObject object) {
        return new ObservedObject(object, rollout, "deployed, but " + reason);
    }
}
