package dev.weft.fabric;

import dev.weft.net.Asn;
import dev.weft.net.InterfaceAddress;
import dev.weft.net.Ip;
import dev.weft.net.VlanId;

/** A VRF's tagged, routed link from a border leaf to the firewall. */
public record Handoff(
        SwitchName leaf, String port, VlanId tag, InterfaceAddress address, Ip neighbor, Asn neighborAsn) {
    /** The name of its subinterface. */
    public String link() {
        return port + "." + tag;
    }
}
