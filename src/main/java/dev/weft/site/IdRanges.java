package dev.weft.site;

import dev.weft.net.Cidr;
import dev.weft.net.InvalidValue;
import dev.weft.net.PKeyRange;
import dev.weft.net.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ranges that Weft may hand out.
 *
 * @param vrfVlans a VRF takes a VLAN too, for its L3 VNI
 * @param handoffLinks cut into the /30s between border leaves and the firewall
 * @param publicAddresses source-NAT addresses, one a VPC
 * @param pkeys one a tenant, on a site with InfiniBand
 */
public record IdRanges(
        Range vrfVlans,
        Range subnetVlans,
        Range l3Vnis,
        Range l2Vnis,
        List<Cidr> handoffLinks,
        List<Cidr> publicAddresses,
        @Nullable PKeyRange pkeys) {

    public IdRanges {
        Settings.within(vrfVlans, "pools.vrf-vlans", 2, 4094);
        Settings.within(subnetVlans, "pools.subnet-vlans", 2, 4094);
        Settings.within(l3Vnis, "pools.l3-vnis", 1, 16_777_214);
        Settings.within(l2Vnis, "pools.l2-vnis", 1, 16_777_214);
        Settings.required(handoffLinks, "pools.handoff-links");
        Settings.required(publicAddresses, "pools.public-addresses");
        for (Cidr links : handoffLinks) {
            if (links.length() > 30) {
                throw new InvalidValue("pools.handoff-links " + links + " is too small to hold a /30");
            }
        }
    }
}
