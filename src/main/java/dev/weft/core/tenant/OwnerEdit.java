package dev.weft.core.tenant;

import dev.weft.platform.http.Labels;
import org.jspecify.annotations.Nullable;

/** A change to a tenant or a project. What is left out stays; labels are replaced whole. */
public record OwnerEdit(@Nullable Quotas quotas, @Nullable Labels labels) {

    Quotas applyTo(Quotas current) {
        return quotas == null ? current : quotas.or(current);
    }

    Labels applyTo(Labels current) {
        return labels == null ? current : labels;
    }
}
