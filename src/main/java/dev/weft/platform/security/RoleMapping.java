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
 * Maps one of the identity provider's roles or groups to Weft's roles, tenant and projects.
 *
 * @param role the name exactly as it appears in the roles claim
 * @param group the name exactly as it appears in the groups claim; a mapping has either a group or a role
 * @param projects the projects to which the mapping's roles are limited. If the mapping has no roles, they are treated
 *     as if the projects claim listed them.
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
                    "role", "give the provider's name as either role or group, depending on which claim contains it");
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

    /**
     * Removes the tenant-bound roles from a mapping that names no tenant. It is used when the token's tenant comes from
     * another mapping, and applies only to that mapping's roles.
     */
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
