package dev.weft.service.instance;

import dev.weft.core.isolation.Fact;
import dev.weft.core.operation.Operation.Kind;
import dev.weft.core.operation.Reservation;
import dev.weft.platform.http.Labels;
import dev.weft.platform.net.Ip;
import dev.weft.service.vpc.Status;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A node as a tenant has it.
 *
 * @param hostname absent if Weft did not install it, or did so before it recorded host names
 * @param operationId its latest operation; absent while it waits for its cluster to start one
 * @param vpcId absent, and {@code nics} empty, once its ports have been read back out of the VPC
 * @param nics the first is untagged
 */
public record Instance(
        UUID id,
        String tenant,
        String project,
        String name,
        @Nullable String hostname,
        Labels labels,
        @Nullable UUID clusterId,
        @Nullable UUID operationId,
        Status status,
        String node,
        boolean holdsNode,
        String image,
        List<String> sshKeys,
        @Nullable UUID vpcId,
        List<Nic> nics,
        Ip managementAddress,
        Stages stages,
        @Nullable Instant checkedInAt,
        Instant createdAt) {
    /** A subnet on the node's frontend port. Stored as JSON. */
    public record Nic(UUID subnetId, @Nullable Ip address) {}

    /** What is wanted of each device. Only a flow's steps change it. */
    public record Stages(PortStage ports, boolean inPartition, MachineStage machine) {}

    public enum PortStage {
        NONE,
        PROVISIONING,
        TENANT
    }

    public enum MachineStage {
        UNTOUCHED,
        CLAIMED,
        /** With the image on its disk, and never booted. */
        INSTALLED,
        ON,
        OFF,
        WIPED
    }

    public Optional<Ip> address() {
        return nics.stream().findFirst().map(Nic::address);
    }

    public Reservation reservation(Kind kind) {
        return new Reservation(
                kind, id, tenant, project, tenant + "/" + project + "/" + name + ": node " + node + ", image " + image);
    }

    public Fact.Subject asSubject() {
        return new Fact.Subject(tenant, project, id, node);
    }
}
