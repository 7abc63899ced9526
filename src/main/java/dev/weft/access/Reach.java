package dev.weft.access;

import dev.weft.store.Listing;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tenants and projects in which a caller holds a permission.
 *
 * @param tenant null for every tenant
 * @param projects null for every project
 */
public record Reach(@Nullable String tenant, @Nullable Set<String> projects) {

    static final Reach EVERYWHERE = new Reach(null, null);

    public boolean includes(String tenantName) {
        return tenant == null || tenant.equals(tenantName);
    }

    public boolean includes(String tenantName, String project) {
        return includes(tenantName) && (projects == null || projects.contains(project));
    }

    /** Narrows a list whose table has the columns {@code tenant} and {@code project}. */
    public Listing restrict(Listing listing) {
        return listing.where("tenant", tenant).whereAny("project", projects);
    }
}
