package dev.weft.service.vpc;

import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.VlanId;

/** The segment behind a subnet. */
public record SegmentIds(String name, VlanId vlan, L2Vni vni) {}
