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
     * Leaves out the findings that a request made during the reading explains. If the later check could not judge a
     * finding at all, its gap takes the finding's place.
     */
    Inspection confirmedBy(Inspection later) {
        Set<String> still = later.findings.stream().map(Finding::identity).collect(toSet());
        Stream<Gap> confirmed = gaps.stream().filter(gap -> gap.tenant() == null || later.gaps.contains(gap));
        Stream<Gap> unjudged = later.gaps.stream()
                .filter(gap -> findings.stream()
                        .anyMatch(finding -> !still.contains(finding.identity()) && gap.hides(finding)));
        return new Inspection(
                snapshot,
                findings.stream()
                        .filter(finding -> still.contains(finding.identity()))
                        .toList(),
                Stream.concat(confirmed, unjudged).distinct().toList(),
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
