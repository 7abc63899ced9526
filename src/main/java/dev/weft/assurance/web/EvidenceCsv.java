package dev.weft.assurance.web;

import dev.weft.assurance.evidence.Evidence;
import dev.weft.platform.http.Csv;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the evidence as CSV for an auditor: the verdict, the violations, what is unknown, and then every fact. */
final class EvidenceCsv {
    private static final List<String> HEADER = List.of(
            "entry", "kind", "tenant", "resource_id", "node", "statement", "source", "system", "object", "observed_at");

    private EvidenceCsv() {}

    static String of(Evidence evidence) {
        String at = evidence.observedAt().toString();
        return Csv.write(
                HEADER,
                Stream.of(
                                Stream.of(row(
                                        "VERDICT",
                                        evidence.verdict(),
                                        evidence.tenant(),
                                        null,
                                        null,
                                        null,
                                        null,
                                        null,
                                        null,
                                        at)),
                                evidence.violations().stream()
                                        .map(it -> row(
                                                "VIOLATION",
                                                it.kind(),
                                                it.tenants() == null ? null : String.join(" ", it.tenants()),
                                                null,
                                                null,
                                                it.detail(),
                                                null,
                                                it.system(),
                                                it.object(),
                                                at)),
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
                                                it.device(),
                                                at)),
                                Stream.concat(
                                                evidence.sharing().stream(),
                                                Stream.ofNullable(evidence.facts())
                                                        .flatMap(List::stream))
                                        .map(it -> row(
                                                it.kind().isSharing() ? "SHARING" : "FACT",
                                                it.kind(),
                                                it.tenant(),
                                                it.resourceId(),
                                                it.node(),
                                                it.statement(),
                                                it.source(),
                                                it.system(),
                                                it.object(),
                                                at)))
                        .flatMap(rows -> rows));
    }

    /** Cells can contain text from a device, which a spreadsheet must not run as a formula. */
    private static List<String> row(@Nullable Object... cells) {
        return Stream.of(cells)
                .map(cell -> Csv.withoutFormulas(Objects.toString(cell, "")))
                .toList();
    }
}
