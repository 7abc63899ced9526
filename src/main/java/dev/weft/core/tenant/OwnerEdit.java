package dev.weft.core.tenant;

import dev.weft.platform.http.Labels;
import org.jspecify.annotations.Nullable;

/** A change to a tenant or a project. Omitted fields keep their values, and labels are replaced as a whole. */
public record OwnerEdit(@Nullable Quotas quotas, @Nullable Labels labels) {

    Quotas applyTo(Quotas current) {
        return quotas == null ? current : quotas.or(current);
    }

    Labels applyTo(Labels current) {
        return labels == null ? current : labels;
    }
}
