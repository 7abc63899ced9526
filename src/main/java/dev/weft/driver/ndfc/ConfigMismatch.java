package dev.weft.driver.ndfc;

import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ObservedObject.Rollout;

/**
 * A problem in a switch's running configuration that stops an object from counting as in force, even though NDFC
 * reports the object as deployed.
 *
 * @param passing whether the same request can succeed once the switch has been fixed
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
