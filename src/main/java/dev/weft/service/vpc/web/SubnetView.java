package dev.weft.service.vpc.web;

import dev.weft.platform.http.Labels;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.VlanId;
import dev.weft.platform.security.Caller;
import dev.weft.service.vpc.AclRule;
import dev.weft.service.vpc.Perimeter;
import dev.weft.service.vpc.Purpose;
import dev.weft.service.vpc.SegmentIds;
import dev.weft.service.vpc.Status;
import dev.weft.service.vpc.Subnet;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A subnet as one caller may see it. */
record SubnetView(
        UUID id,
        UUID vpcId,
        String name,
        Cidr cidr,
        Ip gateway,
        Purpose purpose,
        Status status,
        Perimeter perimeter,
        @Nullable List<AclRule> acl,
        Labels labels,
        @Nullable SubnetBacking backing) {

    record SubnetBacking(VlanId vlanId, L2Vni vni) {}

    static SubnetView of(Subnet subnet, Caller caller) {
        SegmentIds ids = subnet.segment();
        return new SubnetView(
                subnet.id(),
                subnet.vpcId(),
                subnet.name(),
                subnet.cidr(),
                subnet.gateway(),
                subnet.purpose(),
                subnet.status(),
                subnet.perimeter(),
                subnet.acl(),
                subnet.labels(),
                caller.seesDevices() && subnet.holdsIds() ? new SubnetBacking(ids.vlan(), ids.vni()) : null);
    }
}
