package dev.weft.service.vpc;

import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.Uplink;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The servers that have, or are about to have, a port in a subnet. */
public interface SubnetOccupancy {
    /**
     * One server's port in a subnet.
     *
     * @param leaves the leaves on which the port needs the subnet
     * @param attached whether the port should be in the subnet now. It is false before the port is attached and after it
     *     is detached
     */
    record Occupant(UUID subnetId, Uplink uplink, Set<SwitchName> leaves, boolean attached) {}

    /** Returns the ports by VPC ID. */
    Map<UUID, List<Occupant>> of(Collection<UUID> vpcIds);
}
