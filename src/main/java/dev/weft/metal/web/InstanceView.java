package dev.weft.metal.web;

import dev.weft.api.Labels;
import dev.weft.metal.Instance;
import dev.weft.net.Ip;
import dev.weft.vpc.Status;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An instance. It names no device, so every caller sees the same. */
record InstanceView(
        UUID id,
        String tenant,
        String project,
        String name,
        Status status,
        String node,
        String image,
        @Nullable UUID subnetId,
        @Nullable Ip address,
        List<Instance.Nic> networks,
        @Nullable Ip managementAddress,
        @Nullable UUID clusterId,
        @Nullable UUID operationId,
        Labels labels,
        @Nullable Instant checkedInAt,
        Instant createdAt) {
    static InstanceView of(Instance it) {
        return new InstanceView(
                it.id(),
                it.tenant(),
                it.project(),
                it.name(),
                it.status(),
                it.node(),
                it.image(),
                it.nics().stream().findFirst().map(Instance.Nic::subnetId).orElse(null),
                it.address().orElse(null),
                it.nics(),
                it.vpcId() == null ? null : it.managementAddress(),
                it.clusterId(),
                it.operationId(),
                it.labels(),
                it.checkedInAt(),
                it.createdAt());
    }
}
