package dev.weft.core.operation;

import static java.util.Objects.requireNonNull;

import dev.weft.platform.audit.AuditEntry;
import dev.weft.platform.security.Actor;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An accepted request, from its 202 to its end.
 *
 * @param parentId the operation of which this one is a part
 * @param refusal what a device said, when the operation is or was undone for it
 * @param shortfall what is missing from a result that was kept, in words that a tenant may read
 * @param incident what blocks the operation
 * @param warnings what it leaves behind, such as an address that stays open, in words that a tenant may read
 * @param cleanupId the clean-up that has taken over the rest of its flow, if it has ended before that did
 * @param cleansUp of a clean-up, the request whose flow it finishes, in words
 */
public record Operation(
        UUID id,
        Kind kind,
        State state,
        UUID resourceId,
        @Nullable UUID parentId,
        String tenant,
        String project,
        Actor requester,
        String correlationId,
        @Nullable String processInstanceId,
        boolean cancelled,
        @Nullable String refusal,
        @Nullable String shortfall,
        @Nullable String incident,
        List<String> warnings,
        @Nullable UUID cleanupId,
        @Nullable String cleansUp,
        Instant createdAt,
        @Nullable Instant endedAt) {

    /** The tenant of an operation that is the provider's own. It is no valid name, so no tenant sees one. */
    public static final String SITE = "(site)";

    public enum Kind {
        CREATE_VPC,
        ALLOCATE_VPC,
        DELETE_VPC,
        ADD_SUBNET,
        REPLACE_ACL,
        DELETE_SUBNET,
        CHANGE_PERIMETER,
        CHANGE_BORDER,
        PEER_VPCS,
        UNPEER_VPCS,
        PROVISION_BARE_METAL,
        RELEASE_BARE_METAL,
        REPLACE_HCA,
        CREATE_CLUSTER,
        GROW_CLUSTER,
        SHRINK_CLUSTER,
        DELETE_CLUSTER,
        OFFBOARD_TENANT,
        REPAIR_DRIFT,
        HANDLE_FAULT,
        DEPLOY_UNDERLAY,
        VALIDATE_TOPOLOGY,
        SEGMENT_JOB,
        RELEASE_JOB,
        /** The rest of its parent's flow, which the provider has taken over. It has no model of its own. */
        CLEAN_UP;

        public boolean isOfJob() {
            return this == SEGMENT_JOB || this == RELEASE_JOB;
        }

        boolean isRemoval() {
            return switch (this) {
                case DELETE_VPC,
                        DELETE_SUBNET,
                        UNPEER_VPCS,
                        RELEASE_BARE_METAL,
                        DELETE_CLUSTER,
                        OFFBOARD_TENANT,
                        RELEASE_JOB -> true;
                default -> false;
            };
        }

        /** Its name in the audit trail. */
        public String action() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        /** The key of the BPMN model that carries this kind out. */
        public String model() {
            return (this == GROW_CLUSTER ? CREATE_CLUSTER : this).action();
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

    public boolean isCleanup() {
        return kind == Kind.CLEAN_UP;
    }

    /** Whether an operator gave it up. One that had done all that its tenant needs is handed over without that. */
    public boolean wasAbandoned() {
        return cleanupId != null && shortfall != null;
    }

    /** The operation that started its flow, whose ID is the business key of the process. */
    public UUID flowId() {
        return isCleanup() ? requireNonNull(parentId) : id;
    }

    public AuditEntry.Subject auditSubject() {
        return new AuditEntry.Subject(tenant, resourceId.toString(), id);
    }
}
