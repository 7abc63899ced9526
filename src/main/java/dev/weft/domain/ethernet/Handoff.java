package dev.weft.domain.ethernet;

import dev.weft.platform.net.Asn;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.VlanId;

/** A VRF's tagged, routed link from a border leaf to the firewall. */
public record Handoff(
        SwitchName leaf, String port, VlanId tag, InterfaceAddress address, Ip neighbor, Asn neighborAsn) {
    /** The name of its subinterface. */
    public String link() {
        return port + "." + tag;
    }
}
