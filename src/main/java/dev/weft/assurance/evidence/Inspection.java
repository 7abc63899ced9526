package dev.weft.assurance.evidence;

import static java.util.stream.Collectors.toSet;

import dev.weft.core.isolation.CheckResults;
import dev.weft.core.isolation.Fact;
import dev.weft.core.isolation.Finding;
import dev.weft.core.isolation.Gap;
import dev.weft.platform.site.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One reading of all devices, judged.
 *
 * @param intent as it was when the reading began
 */
public record Inspection(Intent intent, Readings readings, List<Finding> findings, List<Gap> gaps, List<Fact> facts) {
    static Inspection of(Intent intent, Readings readings, Site site) {
        List<CheckResults> all = new ArrayList<>();
        readings.fabrics().forEach((fabric, reading) -> {
            CheckResults results = new CheckResults(fabric.target(), reading.source());
            FabricOwners owners = new FabricOwners(fabric, intent, site);
            new VrfCheck(owners, reading, results).run();
            new PortCheck(owners, reading, results).run();
            new JobCheck(owners, reading, results).run();
            new DriftCheck(owners, reading, results).run();
            all.add(results);
        });
        readings.ufm().ifPresent(ufm -> all.add(new PartitionCheck(intent, ufm).run()));
        all.addAll(new FirewallCheck(intent, readings.firewall(), site).run());
        return new Inspection(
                intent,
                readings,
                all.stream()
                        .flatMap(results -> results.findings().stream())
                        .distinct()
                        .toList(),
                Stream.concat(readings.gaps().stream(), all.stream().flatMap(results -> results.gaps().stream()))
                        .distinct()
                        .toList(),
                all.stream().flatMap(results -> results.facts().stream()).toList());
    }

    /** Without the findings that a later intent explains. */
    Inspection confirmedBy(Inspection later) {
        Set<String> still = later.findings.stream().map(Finding::identity).collect(toSet());
        return new Inspection(
                intent,
                readings,
                findings.stream()
                        .filter(finding -> still.contains(finding.identity()))
                        .toList(),
                gaps.stream()
                        .filter(gap -> gap.tenant() == null || later.gaps.contains(gap))
                        .toList(),
                facts);
    }

    public Stream<Finding> breaches() {
        return findings.stream().filter(Finding::breachesIsolation);
    }
}
