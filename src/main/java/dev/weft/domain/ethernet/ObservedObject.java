package dev.weft.domain.ethernet;

import org.jspecify.annotations.Nullable;

/**
 * An object as a device reports it. One that is on its way out is still reported.
 *
 * @param vendorState the device's own word for the rollout, for people
 * @param definition of a placement's VRF or segment, where each switch has its own
 */
public record ObservedObject(
        FabricObject object,
        Rollout rollout,
        String vendorState,
        @Nullable FabricObject definition) {
    /** How far the last change to the object has got. */
    public enum Rollout {
        SETTLED,
        STAGED,
        DEPLOYING,
        FAILED,
        /** In place, but tenants may reach the switch's own logins at its addresses. Sending it again closes them. */
        UNPROTECTED
    }

    public ObservedObject(FabricObject object, Rollout rollout, String vendorState) {
        this(object, rollout, vendorState, null);
    }

    public static ObservedObject settled(FabricObject object) {
        return new ObservedObject(object, Rollout.SETTLED, "present");
    }

    @Override
    public String toString() {
        return object.key() + " is " + vendorState;
    }
}
