package dev.weft.server.check;

import dev.weft.core.pool.PoolRange;
import dev.weft.core.pool.PoolValue;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.site.Site;
import dev.weft.platform.site.SiteFinding;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Collects the findings of the checks, and the pool values that they see in use on the devices. */
final class Report {
    private record Use(String holder, PoolValue poolValue) {}

    private final Set<SiteFinding> findings = new LinkedHashSet<>();
    private final Set<Use> uses = new LinkedHashSet<>();

    void add(String subject, String problem, String fix) {
        findings.add(SiteFinding.of(subject, problem, fix));
    }

    void addAll(List<SiteFinding> more) {
        findings.addAll(more);
    }

    /** Runs a check that reads a device. Any exception becomes a finding, since the rest of the check has not run. */
    void reading(String subject, Runnable check) {
        try {
            check.run();
        } catch (RuntimeException failure) {
            add(
                    subject,
                    "it could not be read, so its check is not complete: "
                            + (failure instanceof DeviceUnavailable ? failure.getMessage() : failure),
                    "Verify its URL, its certificate, its version and Weft's account, and check again.");
        }
    }

    void inUse(PoolValue poolValue, String holder) {
        uses.add(new Use(holder, poolValue));
    }

    /** Reports each value that a device uses, and that Weft would hand out. */
    void checkPools(Site site, Predicate<PoolValue> isOwned) {
        for (PoolRange poolRange : PoolRange.of(site)) {
            uses.stream()
                    .filter(use -> poolRange.contains(use.poolValue()) && !isOwned.test(use.poolValue()))
                    .forEach(
                            use -> add(
                                    poolRange.setting(),
                                    use.poolValue() + " is not free: " + use.holder() + " has it",
                                    "Narrow the pool, or remove that from the device. If it is a tenant's, adopt it or register it."));
        }
    }

    List<SiteFinding> findings() {
        return List.copyOf(findings);
    }
}
