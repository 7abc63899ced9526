package dev.weft.core.operation;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * What a feature has validated and reserved for a request, and leaves to a flow to carry out.
 *
 * @param summary for the audit trail
 * @param warnings what it leaves behind that its sender should know of, in words that a tenant may read
 * @param removal whether it only takes something away, and so is accepted however much the tenant has changed lately
 */
public record Reservation(
        Operation.Kind kind,
        UUID resourceId,
        String tenant,
        String project,
        String summary,
        List<String> warnings,
        boolean removal) {
    public Reservation(Operation.Kind kind, UUID resourceId, String tenant, String project, String summary) {
        this(kind, resourceId, tenant, project, summary, List.of(), kind.isRemoval());
    }

    /** The audit trail gets them too. */
    public Reservation withWarnings(List<String> sentences) {
        return new Reservation(
                kind,
                resourceId,
                tenant,
                project,
                Stream.concat(Stream.of(summary), sentences.stream()).collect(joining(". ")),
                sentences,
                removal);
    }

    public Reservation asRemoval() {
        return new Reservation(kind, resourceId, tenant, project, summary, warnings, true);
    }

    public static Reservation ofSite(Operation.Kind kind, UUID resourceId, String summary) {
        return new Reservation(kind, resourceId, Operation.SITE, "", summary);
    }
}
