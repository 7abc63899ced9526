package dev.weft.core.isolation;

import dev.weft.core.inventory.Hardware;
import java.util.List;

/**
 * Takes over a group of nodes that somebody has connected by hand in one domain, such as an InfiniBand partition. The
 * group becomes the tenant's {@link TenantAllocation}. Nothing is written to a device.
 */
public interface NodeGroupAdoption {

    /**
     * @param id the value that the tenant's allocation would take
     * @param conflicts why the group cannot be adopted as it is
     */
    record Group(String id, List<String> nodes, List<String> conflicts) {}

    /** The {@link TenantAllocation#key}, which is also the field by which a request names a group. */
    String key();

    /** What a group is called in messages, such as "partition". */
    String noun();

    /** The groups that belong to no tenant. */
    List<Group> unmanaged();

    /** Whether the node can be adopted only together with its group. */
    boolean needsGroup(Hardware node);

    /** Gives the tenant this group in place of its own, which has no members. */
    void adopt(String tenant, String id);
}
