package dev.weft.domain.infiniband;

import dev.weft.core.isolation.NodeAssignment;
import dev.weft.core.isolation.PathStep;
import dev.weft.core.isolation.Source;
import dev.weft.platform.net.Guid;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.PKey;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides whether two servers can reach each other over InfiniBand, from the partitions that their ports are in. */
record PartitionPath(InfinibandDomain.Desired desired, Optional<InfinibandDomain.Observed> observed) {

    PathStep between(NodeAssignment from, NodeAssignment to) {
        List<Guid> ours = guidsOf(from);
        List<Guid> theirs = guidsOf(to);
        if (observed.isEmpty()) {
            return PathStep.unknown("The InfiniBand fabric could not be read");
        }
        InfinibandDomain.Observed fabric = observed.get();
        PKey own = desired.pkeys().get(from.tenant());
        Optional<PKey> common = fabric.partitions().entrySet().stream()
                .filter(entry -> joins(entry.getValue(), ours, theirs))
                .map(Map.Entry::getKey)
                .min(Comparator.comparing(pkey -> !pkey.equals(own)));
        boolean open = fabric.weaknesses().stream()
                .anyMatch(weakness -> weakness.code() == Preflight.Code.DEFAULT_PARTITION_FULL);
        if (common.isPresent() || open) {
            return PathStep.of(
                    true,
                    "Both have a port in one partition, and at least one is a full member",
                    common.map(pkey -> pkey.equals(own) ? "PKey " + pkey : "a partition that is not the sender's")
                            .orElse("the default partition"),
                    Source.CONTROLLER_REPORTED);
        }
        return fabric.weaknesses().isEmpty()
                ? PathStep.of(
                        false,
                        "They share no partition in which either is a full member",
                        null,
                        Source.CONTROLLER_REPORTED)
                : PathStep.unknown("They share no partition, but the fabric cannot be shown to enforce its partitions");
    }

    private static List<Guid> guidsOf(NodeAssignment server) {
        List<Guid> guids = server.node().hardware().guids();
        if (guids.isEmpty()) {
            throw new InvalidValue("protocol", server.node().name() + " has no InfiniBand port");
        }
        return guids;
    }

    private static boolean joins(Partition partition, List<Guid> ours, List<Guid> theirs) {
        List<Partition.Membership> near = memberships(partition, ours);
        List<Partition.Membership> far = memberships(partition, theirs);
        return !near.isEmpty()
                && !far.isEmpty()
                && Stream.concat(near.stream(), far.stream()).anyMatch(Partition.Membership::full);
    }

    private static List<Partition.Membership> memberships(Partition partition, List<Guid> guids) {
        return guids.stream()
                .flatMap(guid -> Stream.ofNullable(partition.members().get(guid)))
                .toList();
    }
}
