package dev.weft.domain.ethernet;

import dev.weft.platform.net.Ip;
import dev.weft.platform.net.VlanId;

/**
 * The names of a VRF's prefix lists and route maps. They are based on the VRF's VLAN ID, which is short and unique on a
 * switch.
 */
public record PolicyNames(VlanId vlan) {
    public String prefix() {
        return "weft-" + vlan + "-";
    }

    public String own() {
        return prefix() + "own";
    }

    public String defaultRoute() {
        return prefix() + "default";
    }

    public String imports() {
        return prefix() + "import";
    }

    public String from(String vrf) {
        return prefix() + "from-" + vrf;
    }

    public String via(Ip neighbor) {
        return prefix() + "via-" + neighbor.toString().replace('.', '-');
    }
}
