package dev.weft.assurance;

import static java.util.stream.Collectors.toSet;

import dev.weft.site.Site;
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
        List<Notes> all = new ArrayList<>();
        readings.fabrics().forEach((fabric, reading) -> {
            Notes notes = new Notes(fabric.target(), reading.source());
            Owners owners = new Owners(fabric, intent, site);
            new VrfCheck(owners, reading, notes).run();
            new PortCheck(owners, reading, notes).run();
            new JobCheck(owners, reading, notes).run();
            new DriftCheck(owners, reading, notes).run();
            all.add(notes);
        });
        readings.ufm().ifPresent(ufm -> all.add(new PartitionCheck(intent, ufm).run()));
        all.addAll(new FirewallCheck(intent, readings.firewall(), site).run());
        return new Inspection(
                intent,
                readings,
                all.stream()
                        .flatMap(notes -> notes.findings().stream())
                        .distinct()
                        .toList(),
                Stream.concat(readings.gaps().stream(), all.stream().flatMap(notes -> notes.gaps().stream()))
                        .distinct()
                        .toList(),
                all.stream().flatMap(notes -> notes.facts().stream()).toList());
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
