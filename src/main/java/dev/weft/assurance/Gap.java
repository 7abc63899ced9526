package dev.weft.assurance;

import org.jspecify.annotations.Nullable;

/**
 * What could not be read, or not be trusted.
 *
 * @param device as in a {@link Finding}
 * @param tenant absent if anybody's network could be touched there
 */
public record Gap(String system, String device, @Nullable String tenant, String reason) {
    static Gap whole(String system, String reason) {
        return new Gap(system, system, null, reason);
    }

    public boolean concerns(String name) {
        return tenant == null || tenant.equals(name);
    }

    /** Whether the finding could be there unseen. */
    public boolean hides(Finding finding) {
        return system.equals(finding.system())
                && (device.equals(system) || device.equals(finding.device()))
                && (tenant == null || finding.concerns(tenant));
    }
}
