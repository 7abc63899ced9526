package dev.weft.platform.audit;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One line of the audit trail. */
public record AuditEntry(
        long id,
        Instant at,
        String actor,
        @Nullable String onBehalfOf,
        String action,
        Outcome outcome,
        @Nullable String tenant,
        @Nullable String resourceId,
        @Nullable UUID operationId,
        String detail,
        String correlationId) {

    public enum Outcome {
        ACCEPTED,
        REFUSED,
        SUCCEEDED,
        FAILED,
        CANCELLED,
        BLOCKED
    }

    /** What an entry is about. */
    public record Subject(
            @Nullable String tenant,
            @Nullable String resourceId,
            @Nullable UUID operationId) {

        public static final Subject NONE = new Subject(null, null, null);

        public static Subject of(@Nullable String tenant, Object resourceId) {
            return new Subject(tenant, resourceId.toString(), null);
        }
    }

    /** The filters for listing entries. A filter that is null matches every entry. */
    public record Filter(
            @Nullable String tenant,
            @Nullable String actor,
            @Nullable Outcome outcome,
            @Nullable String resourceId,
            @Nullable UUID operationId,
            @Nullable String correlationId) {}
}
