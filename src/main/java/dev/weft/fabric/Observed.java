package dev.weft.fabric;

/**
 * An object as a device reports it. One that is on its way out is still reported.
 *
 * @param vendorState the device's own word for the rollout, for people
 */
public record Observed(FabricObject object, Rollout rollout, String vendorState) {

    /** How far the last change to the object has got. */
    public enum Rollout {
        SETTLED,
        STAGED,
        DEPLOYING,
        FAILED
    }

    public static Observed settled(FabricObject object) {
        return new Observed(object, Rollout.SETTLED, "present");
    }

    @Override
    public String toString() {
        return object.key() + " is " + vendorState;
    }
}
