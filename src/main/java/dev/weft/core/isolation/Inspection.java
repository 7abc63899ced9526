package dev.weft.core.isolation;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One reading of all devices, with the results of every domain's checks.
 *
 * @param snapshot what was read, with the desired state of the moment when the reading began
 */
public record Inspection(SiteSnapshot snapshot, List<Finding> findings, List<Gap> gaps, List<Fact> facts) {

    static Inspection of(SiteSnapshot snapshot, List<Gap> unread) {
        List<CheckResults> all =
                snapshot.domains().stream().flatMap(DomainState::check).toList();
        return new Inspection(
                snapshot,
                all.stream()
                        .flatMap(results -> results.findings().stream())
                        .distinct()
                        .toList(),
                Stream.concat(unread.stream(), all.stream().flatMap(results -> results.gaps().stream()))
                        .distinct()
                        .toList(),
                all.stream().flatMap(results -> results.facts().stream()).toList());
    }

    /**
     * Keeps only the findings, and the gaps of single tenants, that a check against a later desired state also reports.
     * The others were caused by requests made during the reading.
     */
    Inspection confirmedBy(Inspection later) {
        Set<String> still = later.findings.stream().map(Finding::identity).collect(toSet());
        return new Inspection(
                snapshot,
                findings.stream()
                        .filter(finding -> still.contains(finding.identity()))
                        .toList(),
                gaps.stream()
                        .filter(gap -> gap.tenant() == null || later.gaps.contains(gap))
                        .toList(),
                facts);
    }

    public SiteState site() {
        return snapshot.site();
    }

    public <D, O> DomainState<D, O> of(Class<? extends IsolationDomain<D, O>> domain) {
        return snapshot.of(domain);
    }

    public Stream<Finding> breaches() {
        return findings.stream().filter(Finding::breachesIsolation);
    }
}
