package dev.weft.service.cluster;

import static java.util.stream.Collectors.toMap;

import dev.weft.core.operation.Operation;
import dev.weft.core.operation.OperationDependencies;
import dev.weft.core.operation.Operations;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Finds the members' operations that a cluster waits for, including those that an earlier request started. */
@Component
record MemberOperations(Clusters clusters, Operations operations) implements OperationDependencies {

    /** Returns each member's latest operation, or the clean-up that has taken it over, by instance ID. */
    Map<UUID, Operation> ofMembers(Cluster cluster) {
        return clusters.operationsOf(cluster).values().stream()
                .collect(toMap(Operation::resourceId, operations::shownAs));
    }

    @Override
    public List<Operation> awaitedBy(Operation operation) {
        return clusters.find(operation.resourceId()).stream()
                .flatMap(cluster -> ofMembers(cluster).values().stream())
                .sorted(Comparator.comparing(Operation::createdAt))
                .toList();
    }
}
