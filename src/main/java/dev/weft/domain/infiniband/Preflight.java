package dev.weft.domain.infiniband;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/**
 * The result of checking that this fabric enforces its partitions. A setting that is unknown counts as unsafe.
 *
 * @param hardening the settings that a person has attested, because Weft cannot read them
 */
public record Preflight(boolean safe, List<Finding> findings, Hardening hardening) {
    public enum Code {
        DEFAULT_PARTITION_FULL,
        DEFAULT_PARTITION_UNKNOWN,
        M_KEY_UNSET,
        M_KEY_NOT_PER_PORT,
        SM_KEY_UNSET,
        SA_KEY_UNSET,
        MANAGEMENT_KEYS_UNKNOWN,
        HARDENING_NOT_ATTESTED,
        UNREADABLE
    }

    public record Finding(Code code, String detail) {}

    static Preflight of(List<Finding> read, Hardening hardening) {
        List<Finding> findings =
                Stream.concat(read.stream(), hardening.finding().stream()).toList();
        return new Preflight(findings.isEmpty(), findings, hardening);
    }

    String obstacle() {
        return "The InfiniBand fabric does not isolate tenants: "
                + findings.stream()
                        .map(finding -> finding.code() + " (" + finding.detail() + ")")
                        .collect(joining(", "));
    }
}
