package dev.weft.service.vpc;

import dev.weft.platform.http.Labels;
import dev.weft.platform.http.Names;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Ip;
import org.jspecify.annotations.Nullable;

/**
 * A request to register a network that exists in the controller.
 *
 * @param reference the name by which tenants will refer to it
 * @param vrf its name in the controller, which defaults to the reference
 * @param perimeter OPEN if the firewall already allows its outbound traffic. The default is CLOSED
 * @param egressAddress its source-NAT address. A closed network without one gets an address from the pool
 */
public record Registration(
        String reference,
        @Nullable String vrf,
        @Nullable Perimeter perimeter,
        @Nullable Ip egressAddress,
        @Nullable Labels labels) {

    public Registration {
        Names.check(reference, "reference");
        if (vrf != null) {
            Names.check(vrf, "vrf");
        }
        if (perimeter != null && perimeter != Perimeter.OPEN && perimeter != Perimeter.CLOSED) {
            throw new InvalidValue("perimeter", "a network is registered as OPEN or CLOSED, not " + perimeter);
        }
    }

    String vrfName() {
        return vrf == null ? reference : vrf;
    }

    String vrfField() {
        return vrf == null ? "reference" : "vrf";
    }

    boolean isOpen() {
        return perimeter == Perimeter.OPEN;
    }
}
