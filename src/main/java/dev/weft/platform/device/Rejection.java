package dev.weft.platform.device;

/**
 * A device's rejection of the change to one object.
 *
 * @param place the switch on which the change failed; empty if it failed as a whole
 * @param passing whether the failure is transient, so that the same change may succeed later, as when the device is
 *     busy
 */
public record Rejection(String object, String place, boolean passing, String reason) {

    public Rejection {
        reason = DeviceText.shorten(reason);
    }

    public Rejection(String object, boolean passing, String reason) {
        this(object, "", passing, reason);
    }

    public boolean concerns(String name, String where) {
        return object.equals(name) && (place.isEmpty() || place.equals(where));
    }
}
