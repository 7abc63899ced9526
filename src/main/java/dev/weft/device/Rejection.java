package dev.weft.device;

/**
 * A device's "no" to the change of one object.
 *
 * @param passing whether the same change may succeed later, as when the device is busy
 */
public record Rejection(String object, boolean passing, String reason) {

    public Rejection {
        reason = DeviceText.shorten(reason);
    }
}
