package dev.weft.platform.site;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.PKeyRange;
import dev.weft.platform.net.Range;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The ranges from which Weft may allocate IDs and addresses.
 *
 * @param vrfVlans the VLANs that carry the VRFs' L3 VNIs, one for each VRF
 * @param handoffLinks split into the /30s between border leaves and the firewall
 * @param publicAddresses one for each VPC's source NAT, and those that tenants reserve
 * @param pkeys one for each tenant, on a site with InfiniBand
 * @param railLinks split into the /31s of servers' rail ports
 * @param storageLinks split into the /31s of servers' storage ports
 */
public record IdRanges(
        Range vrfVlans,
        Range subnetVlans,
        Range l3Vnis,
        Range l2Vnis,
        List<Cidr> handoffLinks,
        List<Cidr> publicAddresses,
        @Nullable PKeyRange pkeys,
        @DefaultValue List<Cidr> railLinks,
        @DefaultValue List<Cidr> storageLinks) {

    public IdRanges {
        SettingChecks.all(
                () -> SettingChecks.within(vrfVlans, "pools.vrf-vlans", 2, 4094),
                () -> SettingChecks.within(subnetVlans, "pools.subnet-vlans", 2, 4094),
                () -> SettingChecks.within(l3Vnis, "pools.l3-vnis", 1, 16_777_214),
                () -> SettingChecks.within(l2Vnis, "pools.l2-vnis", 1, 16_777_214),
                () -> SettingChecks.required(handoffLinks, "pools.handoff-links"),
                () -> SettingChecks.required(publicAddresses, "pools.public-addresses"));
        if (Stream.concat(railLinks.stream(), storageLinks.stream()).anyMatch(block -> block.length() > 31)) {
            throw new InvalidValue("a block of pools.rail-links or storage-links is too small to hold a /31");
        }
        for (Cidr links : handoffLinks) {
            if (links.length() > 30) {
                throw new InvalidValue("pools.handoff-links " + links + " is too small to hold a /30");
            }
        }
    }
}
