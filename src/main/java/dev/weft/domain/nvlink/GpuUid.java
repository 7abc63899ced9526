package dev.weft.domain.nvlink;

import java.util.HexFormat;

/** A GPU's fabric GUID, which is an unsigned 64-bit number. It is not the UUID that nvidia-smi shows by default. */
public record GpuUid(long bits) implements Comparable<GpuUid> {
    @Override
    public int compareTo(GpuUid other) {
        return Long.compareUnsigned(bits, other.bits);
    }

    @Override
    public String toString() {
        return "0x" + HexFormat.of().toHexDigits(bits);
    }
}
