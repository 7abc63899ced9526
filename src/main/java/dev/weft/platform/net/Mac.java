package dev.weft.platform.net;

import java.util.HexFormat;

/** The address of an Ethernet port. */
public record Mac(long bits) {
    private static final long MULTICAST = 1L << 40;

    public Mac {
        if (bits <= 0 || bits >> 48 != 0 || (bits & MULTICAST) != 0) {
            throw new InvalidValue(format(bits) + " is all zeros or multicast, and so is not the MAC of a port");
        }
    }

    /** Reads b8:3f:d2:00:00:01, B8-3F-D2-00-00-01, b83f.d200.0001 and the bare digits. */
    public static Mac of(String text) {
        return new Mac(HexId.parse(text, 12, "MAC", "b8:3f:d2:00:00:01"));
    }

    private static String format(long bits) {
        return HexFormat.of().toHexDigits(bits, 12).replaceAll("(..)(?=.)", "$1:");
    }

    @Override
    public String toString() {
        return format(bits);
    }
}
