package dev.weft.assurance.web;

import dev.weft.assurance.evidence.Evidence;
import dev.weft.core.isolation.Acceptance;
import dev.weft.core.isolation.Fact;
import dev.weft.platform.http.Csv;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the evidence as CSV for an auditor: the verdict, the violations, what is unknown, the coverage, what was accepted, and then every fact. */
final class EvidenceCsv {
    private static final List<String> HEADER = List.of(
            "entry", "kind", "tenant", "resource_id", "node", "statement", "source", "system", "object", "observed_at");

    private EvidenceCsv() {}

    static String of(Evidence evidence) {
        Stream<List<String>> rows = Stream.of(
                        Stream.of(row(
                                "VERDICT", evidence.verdict(), evidence.tenant(), null, null, null, null, null, null)),
                        evidence.violations().stream().map(EvidenceCsv::rowOf),
                        evidence.unknown().stream()
                                .map(it -> row(
                                        "UNKNOWN",
                                        null,
                                        null,
                                        null,
                                        null,
                                        it.detail(),
                                        null,
                                        it.system(),
                                        it.device())),
                        evidence.coverage().stream()
                                .map(it ->
                                        row("COVERAGE", null, null, null, null, it.domain(), it.source(), null, null)),
                        Stream.ofNullable(evidence.accepted())
                                .flatMap(List::stream)
                                .map(EvidenceCsv::rowOf),
                        evidence.sharing().stream().map(EvidenceCsv::rowOf),
                        Stream.ofNullable(evidence.facts())
                                .flatMap(List::stream)
                                .map(EvidenceCsv::rowOf))
                .flatMap(some -> some);
        return Csv.write(
                HEADER,
                rows.map(cells -> Stream.concat(
                                cells.stream(), Stream.of(evidence.observedAt().toString()))
                        .toList()));
    }

    private static List<String> rowOf(Evidence.Violation it) {
        String tenants = it.tenants() == null ? null : String.join(" ", it.tenants());
        return row("VIOLATION", it.kind(), tenants, null, null, it.detail(), null, it.system(), it.object());
    }

    private static List<String> rowOf(Acceptance it) {
        String statement = "%s accepted this at %s: %s".formatted(it.acceptedBy(), it.acceptedAt(), it.reason());
        String object = it.path() + " on " + String.join(", ", it.devices());
        return row("ACCEPTED", null, null, it.id(), null, statement, it.source(), it.system(), object);
    }

    private static List<String> rowOf(Fact it) {
        return row(
                it.kind().isSharing() ? "SHARING" : "FACT",
                it.kind(),
                it.tenant(),
                it.resourceId(),
                it.node(),
                it.statement(),
                it.source(),
                it.system(),
                it.object());
    }

    /** Cells can contain text from a device, which a spreadsheet must not run as a formula. */
    private static List<String> row(@Nullable Object... cells) {
        return Stream.of(cells)
                .map(cell -> Csv.withoutFormulas(Objects.toString(cell, "")))
                .toList();
    }
}
