package dev.weft.platform.device;

import java.util.regex.Pattern;

/** Makes a device's text fit to be shown and stored. */
public final class DeviceText {

    private static final int MAX_LENGTH = 500;

    private static final Pattern SECRET = Pattern.compile(
            "(?i)(password|passphrase|secret|token|psk|key[-_](?:octet-)?string|md5|snmp(?:-server)? community|\\bkey(?= [07] | \"\\$)|"
                    + "(?:auth|authentication|private|shared)[-_]?key)"
                    + "( [0-9](?= ))? (\"(?:[^\"\\\\]++|\\\\.)*+\"|[^\\s\\\\\"]+)");

    private DeviceText() {}

    /** Hides the value after each word with which a configuration introduces a secret. */
    public static String withoutSecrets(String configuration) {
        return SECRET.matcher(configuration).replaceAll("$1 (hidden)");
    }

    /** Returns one line that is short enough to show in an incident. */
    public static String shorten(String text) {
        String line = text.replaceAll("[\\p{Cntrl}\\s]+", " ").strip();
        return line.length() <= MAX_LENGTH ? line : line.substring(0, MAX_LENGTH) + "...";
    }
}
