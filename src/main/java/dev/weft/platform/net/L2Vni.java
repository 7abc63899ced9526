package dev.weft.platform.net;

/** The VXLAN network identifier of a bridged segment. */
public record L2Vni(int value) {

    public L2Vni {
        InvalidValue.checkRange("VNI", value, 1, 16_777_214);
    }

    @Override
    public String toString() {
        return Integer.toString(value);
    }
}
