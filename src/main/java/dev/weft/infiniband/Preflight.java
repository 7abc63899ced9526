package dev.weft.infiniband;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Whether partitions isolate anything on this fabric. What is unknown counts as unsafe. */
public record Preflight(boolean safe, List<Finding> findings) {
    public enum Code {
        DEFAULT_PARTITION_FULL,
        DEFAULT_PARTITION_UNKNOWN,
        M_KEY_UNSET,
        M_KEY_NOT_PER_PORT,
        SM_KEY_UNSET,
        SA_KEY_UNSET,
        MANAGEMENT_KEYS_UNKNOWN,
        UNREADABLE
    }

    public record Finding(Code code, String detail) {}

    static Preflight of(InfinibandDriver driver) {
        List<Finding> findings = driver.weaknesses();
        return new Preflight(findings.isEmpty(), findings);
    }

    String obstacle() {
        return "The InfiniBand fabric does not isolate tenants: "
                + findings.stream()
                        .map(finding -> finding.code() + " (" + finding.detail() + ")")
                        .collect(joining(", "));
    }
}
