package dev.weft.tenant;

import dev.weft.api.Labels;
import dev.weft.api.Names;
import org.jspecify.annotations.Nullable;

/** A request for a tenant or a project. */
public record NewOwner(
        String name, @Nullable Quotas quotas, @Nullable Labels labels) {

    public NewOwner {
        Names.check(name, "name");
    }
}
