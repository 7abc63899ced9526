package dev.weft.core.pool;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Range;
import dev.weft.platform.site.BorderPair;
import dev.weft.platform.site.IdRanges;
import dev.weft.platform.site.Site;
import dev.weft.platform.site.SiteFinding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A range of values that the site file gives to a pool. */
public record PoolRange(Pool pool, String space, Range range) {
    private static final long MAX_RANGE_SIZE = 1 << 18;

    public static List<PoolRange> of(Site site) {
        IdRanges ranges = site.pools();
        List<PoolRange> all = new ArrayList<>(List.of(
                new PoolRange(Pool.VRF_VLAN, PoolValue.VLAN, ranges.vrfVlans()),
                new PoolRange(Pool.SUBNET_VLAN, PoolValue.VLAN, ranges.subnetVlans()),
                new PoolRange(Pool.L3_VNI, PoolValue.VNI, ranges.l3Vnis()),
                new PoolRange(Pool.L2_VNI, PoolValue.VNI, ranges.l2Vnis())));
        for (BorderPair pair : site.borderPairs()) {
            all.add(new PoolRange(Pool.HANDOFF_VLAN, PoolValue.tagsOf(pair), pair.handoffVlans()));
        }
        for (Cidr block : ranges.handoffLinks()) {
            Range links = new Range(
                    PoolValue.link(block.first()).value(),
                    PoolValue.link(block.last()).value());
            all.add(new PoolRange(Pool.HANDOFF_LINK, PoolValue.LINK, links));
        }
        for (Cidr block : ranges.publicAddresses()) {
            all.add(new PoolRange(
                    Pool.PUBLIC_ADDRESS,
                    PoolValue.PUBLIC,
                    new Range(block.first().value(), block.last().value())));
        }
        Map.of(Pool.RAIL_LINK, ranges.railLinks(), Pool.STORAGE_LINK, ranges.storageLinks())
                .forEach((pool, blocks) -> blocks.forEach(block -> all.add(new PoolRange(
                        pool,
                        PoolValue.POINT_TO_POINT,
                        new Range(block.first().value() / 2, block.last().value() / 2)))));
        if (ranges.pkeys() != null) {
            all.add(new PoolRange(
                    Pool.PKEY,
                    PoolValue.PKEY,
                    new Range(
                            ranges.pkeys().first().value(),
                            ranges.pkeys().last().value())));
        }
        if (site.serverNetworks() != null) {
            Cidr block = site.serverNetworks().management().addresses();
            all.add(new PoolRange(
                    Pool.MANAGEMENT_ADDRESS,
                    PoolValue.MANAGEMENT,
                    new Range(block.first().value() + 1, block.last().value() - 1)));
            for (Cidr subnets : site.serverNetworks().management().tenantSubnets()) {
                all.add(new PoolRange(
                        Pool.MANAGEMENT_SUBNET,
                        PoolValue.MANAGEMENT_SUBNET,
                        new Range(
                                PoolValue.managementSubnet(subnets.first()).value(),
                                PoolValue.managementSubnet(subnets.last()).value())));
            }
        }
        return all;
    }

    /** Reports the ranges that are too large to store, or that overlap. */
    public static List<SiteFinding> check(Site site) {
        List<PoolRange> poolRanges = of(site);
        List<SiteFinding> findings = new ArrayList<>();
        for (int i = 0; i < poolRanges.size(); i++) {
            PoolRange poolRange = poolRanges.get(i);
            if (poolRange.range.size() > MAX_RANGE_SIZE) {
                findings.add(SiteFinding.fatal(
                        poolRange.setting(), poolRange + " is more than " + MAX_RANGE_SIZE + " values", "Narrow it."));
            }
            poolRanges.subList(0, i).stream()
                    .filter(earlier -> earlier.space.equals(poolRange.space) && earlier.range.overlaps(poolRange.range))
                    .forEach(earlier -> findings.add(SiteFinding.fatal(
                            poolRange.setting(),
                            poolRange + " and " + earlier + " of " + earlier.setting() + " overlap",
                            "Narrow one of them.")));
        }
        return findings;
    }

    public boolean contains(PoolValue poolValue) {
        return space.equals(poolValue.space())
                && range.first() <= poolValue.value()
                && poolValue.value() <= range.last();
    }

    /** The setting in the site file that declares this range. */
    public String setting() {
        return switch (pool) {
            case HANDOFF_VLAN -> "weft.site.border-pairs[].handoff-vlans";
            case MANAGEMENT_ADDRESS -> "weft.site.server-networks.management.addresses";
            case MANAGEMENT_SUBNET -> "weft.site.server-networks.management.tenant-subnets";
            case PUBLIC_ADDRESS -> "weft.site.pools.public-addresses";
            default -> "weft.site.pools." + pool.id() + "s";
        };
    }

    @Override
    public String toString() {
        return new PoolValue(space, range.first()) + " to " + new PoolValue(space, range.last());
    }
}
