package dev.weft.operation;

import java.util.UUID;

/**
 * What a feature has validated and reserved for a request, and leaves to a flow to carry out.
 *
 * @param summary for the audit trail
 */
public record Reservation(Operation.Kind kind, UUID resourceId, String tenant, String project, String summary) {
    public static Reservation ofSite(Operation.Kind kind, UUID resourceId, String summary) {
        return new Reservation(kind, resourceId, Operation.SITE, "", summary);
    }
}
