package dev.weft.platform.device;

/**
 * A transient fault: the device could not be read, or a write's outcome is unknown. It must never be treated as an
 * empty result.
 */
public final class DeviceUnavailable extends RuntimeException {

    public DeviceUnavailable(String message) {
        super(DeviceText.shorten(message));
    }

    public DeviceUnavailable(String message, Throwable cause) {
        super(DeviceText.shorten(message), cause);
    }
}
