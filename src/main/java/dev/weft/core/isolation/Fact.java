package dev.weft.core.isolation;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is true of a tenant's VPC or server.
 *
 * @param statement names no device and no other tenant
 * @param object what backs it on the device, for the provider alone
 */
public record Fact(
        Kind kind,
        String tenant,
        String project,
        UUID resourceId,
        @Nullable String node,
        String statement,
        Source source,
        @Nullable String system,
        @Nullable String object) {
    /** The resource that a fact is about. Only a server has a node. */
    public record Subject(
            String tenant,
            String project,
            UUID resourceId,
            @Nullable String node) {}

    public enum Kind {
        NETWORK,
        PORT,
        GUID,
        FABRIC_HARDENING,
        JOB,
        PERIMETER,
        PEERING,
        PREMISES,
        SHARED_SERVICE;

        /** Whether it is a way in or out that was agreed to. */
        public boolean isSharing() {
            return this == PEERING || this == PREMISES || this == SHARED_SERVICE;
        }
    }

    public Fact withoutDevices() {
        return new Fact(kind, tenant, project, resourceId, node, statement, source, null, null);
    }
}
