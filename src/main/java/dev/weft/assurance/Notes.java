package dev.weft.assurance;

import dev.weft.device.DeviceText;
import dev.weft.job.Job;
import dev.weft.metal.Instance;
import dev.weft.vpc.Vpc;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the checks of one system write down. */
record Notes(String system, Source source, List<Finding> findings, List<Gap> gaps, List<Fact> facts) {
    Notes(String system, Source source) {
        this(system, source, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    void found(
            Finding.Kind kind,
            String device,
            Object object,
            String detail,
            @Nullable UUID remedy,
            @Nullable String... tenants) {
        findings.add(new Finding(
                kind,
                system,
                device,
                object.toString(),
                Stream.of(tenants).filter(Objects::nonNull).distinct().toList(),
                DeviceText.shorten(detail),
                remedy));
    }

    void unknown(String device, @Nullable String tenant, String reason) {
        gaps.add(new Gap(system, device, tenant, DeviceText.shorten(reason)));
    }

    void fact(Fact.Kind kind, Vpc vpc, String statement, String object) {
        facts.add(new Fact(kind, vpc.tenant(), vpc.project(), vpc.id(), null, statement, source, system, object));
    }

    void fact(Job job, String statement, String object) {
        facts.add(new Fact(
                Fact.Kind.JOB, job.tenant(), job.project(), job.clusterId(), null, statement, source, system, object));
    }

    void fact(Fact.Kind kind, Instance server, String statement, String object) {
        facts.add(new Fact(
                kind,
                server.tenant(),
                server.project(),
                server.id(),
                server.node(),
                statement,
                source,
                system,
                object));
    }
}
