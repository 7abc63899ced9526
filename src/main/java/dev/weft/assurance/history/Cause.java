package dev.weft.assurance.history;

import dev.weft.assurance.evidence.Evidence;
import dev.weft.core.isolation.Finding;
import dev.weft.core.isolation.Inspection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One reason why a reading's verdict was not ISOLATED. It is stored as JSON.
 *
 * @param kind the kind of violation, or null for something that could not be checked
 * @param tenants the tenants that it concerns. Empty if it concerns all
 */
public record Cause(
        Finding.@Nullable Kind kind,
        String system,
        @Nullable String device,
        @Nullable List<String> tenants) {
    /** The details are left out, so that a change in a message's wording does not begin a new period. */
    static List<Cause> allOf(Inspection inspection) {
        return Stream.concat(
                        inspection
                                .breaches()
                                .map(finding -> new Cause(
                                        finding.kind(), finding.system(), finding.device(), finding.tenants())),
                        inspection
                                .doubts()
                                .map(gap -> new Cause(
                                        null,
                                        gap.system(),
                                        gap.device(),
                                        Stream.ofNullable(gap.tenant()).toList())))
                .distinct()
                .sorted(Comparator.comparing(Cause::toString))
                .toList();
    }

    static Evidence.Verdict verdictOf(List<Cause> causes) {
        if (causes.isEmpty()) {
            return Evidence.Verdict.ISOLATED;
        }
        return causes.stream().anyMatch(cause -> cause.kind != null)
                ? Evidence.Verdict.VIOLATED
                : Evidence.Verdict.UNKNOWN;
    }

    boolean concerns(String tenant) {
        return tenants == null || tenants.isEmpty() || tenants.contains(tenant);
    }

    Cause forTenant() {
        return new Cause(kind, system, null, null);
    }
}
