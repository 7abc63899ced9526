package dev.weft.core.isolation;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What could not be read, or not be trusted.
 *
 * @param device as in a {@link Finding}
 * @param tenant absent if anybody's network could be touched there
 */
public record Gap(String system, String device, @Nullable String tenant, String reason) {
    public static Gap whole(String system, String reason) {
        return new Gap(system, system, null, reason);
    }

    public boolean concerns(String name) {
        return tenant == null || tenant.equals(name);
    }

    /** What both leave unread, if anything. */
    public Optional<Gap> overlap(Gap other) {
        boolean overlaps = system.equals(other.system)
                && (device.equals(system) || other.device.equals(system) || device.equals(other.device))
                && (tenant == null || other.concerns(tenant));
        return overlaps
                ? Optional.of(new Gap(
                        system,
                        device.equals(system) ? other.device : device,
                        tenant == null ? other.tenant : tenant,
                        ""))
                : Optional.empty();
    }

    /** Whether the finding could be there unseen. */
    public boolean hides(Finding finding) {
        return system.equals(finding.system())
                && (device.equals(system) || device.equals(finding.device()))
                && (tenant == null || finding.concerns(tenant));
    }
}
