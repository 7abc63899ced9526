package dev.weft.platform.device;

/** Shortens a device's message to one line that is short enough to show in an incident. */
public final class DeviceText {

    private static final int MAX_LENGTH = 500;

    private DeviceText() {}

    public static String shorten(String text) {
        String line = text.replaceAll("[\\p{Cntrl}\\s]+", " ").strip();
        return line.length() <= MAX_LENGTH ? line : line.substring(0, MAX_LENGTH) + "...";
    }
}
