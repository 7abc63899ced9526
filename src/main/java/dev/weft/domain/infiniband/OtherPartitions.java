package dev.weft.domain.infiniband;

import dev.weft.core.isolation.CheckResults;
import dev.weft.platform.net.Guid;
import dev.weft.platform.net.PKey;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Accounts for the partitions that are no tenant's. Weft does not know who else is in one, or what they pass on, so a node
 * that can talk in one needs a review.
 */
final class OtherPartitions {
    private OtherPartitions() {}

    /** Reports the partition if any of the GUIDs is in it, and it has a full member. */
    static void account(PKey pkey, Partition partition, Set<Guid> guids, CheckResults results) {
        if (partition.members().keySet().stream().anyMatch(guids::contains)
                && partition.members().values().stream().anyMatch(Partition.Membership::full)) {
            report(pkey, partition.members(), results);
        }
    }

    /** The settings declare a storage partition for limited members, so only those of the GUIDs that are full count. */
    static void accountForStorage(PKey pkey, Partition partition, Set<Guid> guids, CheckResults results) {
        Map<Guid, Partition.Membership> full = new HashMap<>(partition.members());
        full.entrySet().removeIf(member -> !member.getValue().full() || !guids.contains(member.getKey()));
        report(pkey, full, results);
    }

    private static void report(PKey pkey, Map<Guid, Partition.Membership> members, CheckResults results) {
        results.unreviewed(
                PartitionTarget.NAME,
                "PKey " + pkey,
                new TreeMap<>(members)
                        .entrySet().stream()
                                .map(member -> "GUID " + member.getKey()
                                        + (member.getValue().full() ? " full" : " limited"))
                                .toList());
    }
}
