package dev.weft.platform.security;

import dev.weft.platform.database.PagedQuery;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tenants and projects in which a caller holds a permission.
 *
 * @param tenant null for every tenant
 * @param projects null for every project
 */
public record AccessScope(@Nullable String tenant, @Nullable Set<String> projects) {

    static final AccessScope EVERYWHERE = new AccessScope(null, null);

    public boolean includes(String tenantName) {
        return tenant == null || tenant.equals(tenantName);
    }

    public boolean includes(String tenantName, String project) {
        return includes(tenantName) && (projects == null || projects.contains(project));
    }

    /** Narrows a list whose table has the columns {@code tenant} and {@code project}. */
    public PagedQuery restrict(PagedQuery listing) {
        return listing.where("tenant", tenant).whereAny("project", projects);
    }
}
