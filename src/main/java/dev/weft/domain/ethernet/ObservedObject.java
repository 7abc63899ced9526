package dev.weft.domain.ethernet;

import org.jspecify.annotations.Nullable;

/**
 * An object as a device reports it. An object whose removal has not finished is still reported.
 *
 * @param vendorState the device's own term for the rollout state, for display
 * @param definition for a placement, its VRF or segment, on fabrics where each switch has its own definition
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
        /**
         * The object is configured, but tenants may be able to reach the switch's management logins at its addresses.
         * Sending the object again blocks that access.
         */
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
