package dev.weft.domain.ethernet;

import static dev.weft.platform.net.InvalidValue.required;

import dev.weft.platform.net.Asn;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.VlanId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tagged, routed link from a border leaf to a tenant's on-premises network. Stored as JSON.
 *
 * @param address the address of the leaf's end
 * @param asn the neighbour's ASN for BGP, or null for static routes
 * @param prefixes the on-premises ranges. BGP may announce these, or parts of them, and nothing else
 */
public record Circuit(
        SwitchPort port,
        VlanId vlan,
        InterfaceAddress address,
        Ip neighbor,
        @Nullable Asn asn,
        List<Cidr> prefixes) {
    private static final int MOST_PREFIXES = 100;
    private static final int SHORTEST_LINK = 24;
    private static final int POINT_TO_POINT = 31;

    public Circuit {
        required(port, "port");
        if (required(vlan, "vlan").value() == 1) {
            throw new InvalidValue("vlan", "VLAN 1 cannot tag a link; choose from 2 to 4094");
        }
        if (required(address, "address").length() < SHORTEST_LINK || !isHost(address, address.ip())) {
            throw new InvalidValue("address", address + " is not a host address on a link from /24 to /31");
        }
        if (!isHost(address, required(neighbor, "neighbor")) || neighbor.equals(address.ip())) {
            throw new InvalidValue("neighbor", neighbor + " is not another host address of " + address.network());
        }
        prefixes = Cidr.inOrder(required(prefixes, "prefixes"));
        if (prefixes.isEmpty() || prefixes.size() > MOST_PREFIXES) {
            throw new InvalidValue("prefixes", "give from 1 to " + MOST_PREFIXES + ", not " + prefixes.size());
        }
    }

    private static boolean isHost(InterfaceAddress link, Ip ip) {
        return link.length() == POINT_TO_POINT
                ? link.network().contains(ip)
                : link.network().hasHost(ip);
    }

    /** The name of its subinterface. */
    public String link() {
        return port.name() + "." + vlan;
    }
}
