package dev.weft.platform.net;

/** An 802.1Q VLAN ID. */
public record VlanId(int value) {

    public VlanId {
        InvalidValue.checkRange("VLAN", value, 1, 4094);
    }

    @Override
    public String toString() {
        return Integer.toString(value);
    }
}
