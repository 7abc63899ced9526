package dev.weft.platform.net;

/** The VXLAN network identifier that carries a VRF's routed traffic. */
public record L3Vni(int value) {

    public L3Vni {
        InvalidValue.checkRange("L3 VNI", value, 1, 16_777_214);
    }

    @Override
    public String toString() {
        return Integer.toString(value);
    }
}
