package dev.weft.operation;

import dev.weft.access.Actor;
import dev.weft.access.AuditEntry;
import java.time.Instant;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An accepted request, from its 202 to its end.
 *
 * @param refusal what a device said, when the operation is or was undone for it
 * @param incident what blocks the operation
 */
public record Operation(
        UUID id,
        Kind kind,
        State state,
        UUID resourceId,
        String tenant,
        String project,
        Actor requester,
        String correlationId,
        @Nullable String processInstanceId,
        boolean cancelled,
        @Nullable String refusal,
        @Nullable String incident,
        Instant createdAt,
        @Nullable Instant endedAt) {

    public enum Kind {
        CREATE_VPC,
        ALLOCATE_VPC,
        DELETE_VPC,
        ADD_SUBNET,
        REPLACE_ACL,
        DELETE_SUBNET;

        /** The key of the BPMN model that carries this kind out. */
        public String model() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public enum State {
        RUNNING,
        WAITING_FOR_APPROVAL,
        BLOCKED,
        SUCCEEDED,
        FAILED,
        CANCELLED
    }

    public boolean hasEnded() {
        return endedAt != null;
    }

    public AuditEntry.Subject auditSubject() {
        return new AuditEntry.Subject(tenant, resourceId.toString(), id);
    }
}
