package dev.weft.core.tenant;

import dev.weft.platform.http.Labels;
import dev.weft.platform.http.Names;
import org.jspecify.annotations.Nullable;

/** A request to create a tenant or a project. */
public record NewOwner(
        String name, @Nullable Quotas quotas, @Nullable Labels labels) {

    public NewOwner {
        Names.check(name, "name");
    }
}
