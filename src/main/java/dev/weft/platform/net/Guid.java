package dev.weft.platform.net;

import java.util.HexFormat;

/** The 64-bit identity of an InfiniBand port, adapter or switch. */
public record Guid(long bits) implements Comparable<Guid> {
    public Guid {
        if (bits == 0 || bits == -1) {
            throw new InvalidValue("a GUID of all zeros or all ones is a placeholder, and names no port");
        }
    }

    /** Reads 0x0002c90300aa0001, 0002:c903:00aa:0001, 00:02:c9:03:00:aa:00:01 and the bare digits, in either case. */
    public static Guid of(String text) {
        return new Guid(HexId.parse(text, 16, "GUID", "0x0002c90300aa0001"));
    }

    @Override
    public int compareTo(Guid other) {
        return Long.compareUnsigned(bits, other.bits);
    }

    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(bits);
    }
}
