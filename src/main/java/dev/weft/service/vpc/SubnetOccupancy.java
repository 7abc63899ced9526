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
     * @param leaves where the port calls for the subnet
     * @param plugged whether the port is wanted in the subnet now, rather than before or after
     */
    record Seat(UUID subnetId, Uplink uplink, Set<SwitchName> leaves, boolean plugged) {}

    /** By the ID of the VPC. */
    Map<UUID, List<Seat>> of(Collection<UUID> vpcIds);
}
