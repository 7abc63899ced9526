package dev.weft.platform.security;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.weft.platform.http.Names;
import dev.weft.platform.net.InvalidValue;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What one of the identity provider's roles or groups means to Weft.
 *
 * @param role exactly as the roles claim has it
 * @param group exactly as the groups claim has it; a mapping has either this or a role
 * @param projects those in which its roles hold; without roles, they count as if the projects claim listed them
 */
public record RoleMapping(
        @Nullable String role,
        @Nullable String group,
        @DefaultValue Set<Role> roles,
        @Nullable String tenant,
        @DefaultValue List<String> projects) {

    public RoleMapping {
        String name = requireNonNullElse(role, requireNonNullElse(group, ""));
        if (name.isBlank() || (role != null && group != null)) {
            throw new InvalidValue(
                    "role", "give the provider's name as either role or group, which says in which claim it counts");
        }
        boolean narrows = tenant != null || !projects.isEmpty();
        if (roles.isEmpty() && !narrows) {
            throw new InvalidValue(
                    "roles", InvalidValue.quote(name) + " gives nothing; give it roles, a tenant or projects");
        }
        if (narrows && !roles.stream().allMatch(Role::isTenantBound)) {
            throw new InvalidValue(
                    "roles",
                    InvalidValue.quote(name)
                            + " has a tenant or projects, which limit only tenant-admin, tenant-viewer and "
                            + "scheduler; any other role would hold for every tenant");
        }
        if (tenant != null) {
            Names.check(tenant, "tenant");
        }
        projects.stream()
                .filter(project -> !project.equals(CallerResolver.ALL_PROJECTS))
                .forEach(project -> Names.check(project, "projects"));
    }

    boolean matches(List<String> claimedRoles, List<String> claimedGroups) {
        return role == null ? claimedGroups.contains(group) : claimedRoles.contains(role);
    }

    /** What is left of it in a token whose tenant is named only for the roles of another mapping. */
    Stream<RoleMapping> withoutBorrowedTenant() {
        if (tenant != null || roles.isEmpty()) {
            return Stream.of(this);
        }
        Set<Role> siteWide = roles.stream().filter(one -> !one.isTenantBound()).collect(toSet());
        return siteWide.isEmpty() ? Stream.empty() : Stream.of(new RoleMapping(role, group, siteWide, null, projects));
    }

    boolean limitsProjects() {
        return !projects.isEmpty() && !projects.contains(CallerResolver.ALL_PROJECTS);
    }
}
