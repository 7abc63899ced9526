package dev.weft.assurance.evidence;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import dev.weft.core.isolation.Acceptance;
import dev.weft.core.isolation.Coverage;
import dev.weft.core.isolation.Fact;
import dev.weft.core.isolation.Finding;
import dev.weft.core.isolation.Gap;
import dev.weft.core.isolation.Inspection;
import dev.weft.core.isolation.Unreviewed;
import dev.weft.platform.security.AccessScope;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The report on whether tenants are isolated, limited to what one caller may see.
 *
 * @param accepted the configuration that counts as harmless on an admin's word. A tenant does not get it
 * @param sharing the agreed connections: peerings, on-premises networks and shared services
 * @param facts everything else that was observed. The JSON report for the whole site leaves them out
 */
public record Evidence(
        Verdict verdict,
        @Nullable String tenant,
        @Nullable String pkey,
        List<Violation> violations,
        List<Unread> unknown,
        List<Coverage> coverage,
        @Nullable List<Acceptance> accepted,
        List<Fact> sharing,
        @Nullable List<Fact> facts,
        Instant observedAt) {
    public enum Verdict {
        ISOLATED,
        VIOLATED,
        UNKNOWN
    }

    /** A tenant gets only the kind and the detail. */
    public record Violation(
            Finding.Kind kind,
            @Nullable String system,
            @Nullable String device,
            @Nullable String object,
            @Nullable List<String> tenants,
            String detail) {}

    /** The path and the digest are set for unreviewed configuration. A tenant gets only the system and the detail. */
    public record Unread(
            String system,
            @Nullable String device,
            @Nullable String path,
            @Nullable String digest,
            String detail) {
        private static Unread of(Gap gap) {
            return new Unread(gap.system(), gap.device(), null, null, gap.reason());
        }

        private static Unread of(Unreviewed part) {
            return new Unread(
                    part.system(),
                    part.device(),
                    part.path(),
                    part.digest(),
                    part.asGap().reason());
        }

        private Unread forTenant() {
            return new Unread(
                    system,
                    null,
                    null,
                    null,
                    digest == null
                            ? "A part of the network could not be checked just now"
                            : "The provider has yet to review a part of the network's configuration");
        }
    }

    /**
     * Builds the report from an inspection.
     *
     * @param scope limits the report to its tenant, if it has one, and the facts to its projects
     * @param allocations what that tenant has in each domain, such as its PKey
     */
    public static Evidence of(
            Inspection inspection, AccessScope scope, boolean seesDevices, Map<String, String> allocations) {
        String tenant = scope.tenant();
        List<Violation> violations = inspection
                .breaches()
                .filter(finding -> tenant == null || finding.concerns(tenant))
                .map(it -> seesDevices
                        ? new Violation(it.kind(), it.system(), it.device(), it.object(), it.tenants(), it.detail())
                        : new Violation(
                                it.kind(), null, null, null, null, it.kind().forTenants()))
                .distinct()
                .toList();
        List<Unread> unknown = Stream.concat(
                        inspection.gaps().stream()
                                .filter(gap -> tenant == null || gap.concerns(tenant))
                                .map(Unread::of),
                        inspection.unreviewed().stream().map(Unread::of))
                .map(unread -> seesDevices ? unread : unread.forTenant())
                .distinct()
                .toList();
        Map<Boolean, List<Fact>> isSharing = inspection.facts().stream()
                .filter(fact -> scope.includes(fact.tenant(), fact.project()))
                .map(fact -> seesDevices ? fact : fact.withoutDevices())
                .collect(partitioningBy(fact -> fact.kind().isSharing()));
        return new Evidence(
                !violations.isEmpty() ? Verdict.VIOLATED : unknown.isEmpty() ? Verdict.ISOLATED : Verdict.UNKNOWN,
                tenant,
                allocations.get("pkey"),
                violations,
                unknown,
                inspection.coverage(),
                seesDevices ? inspection.acceptancesInUse() : null,
                requireNonNull(isSharing.get(true)),
                isSharing.get(false),
                inspection.site().at());
    }

    public Evidence withoutFacts() {
        return new Evidence(verdict, tenant, pkey, violations, unknown, coverage, accepted, sharing, null, observedAt);
    }
}
