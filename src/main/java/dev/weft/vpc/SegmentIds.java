package dev.weft.vpc;

import dev.weft.net.L2Vni;
import dev.weft.net.VlanId;

/** The segment behind a subnet. */
public record SegmentIds(String name, VlanId vlan, L2Vni vni) {}
