package dev.weft.platform.security;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The authenticated sender of a request.
 *
 * @param aliases every name that the token gives for its bearer, including the subject
 * @param projects the projects to which each role is limited. A role without an entry applies to the whole tenant, as
 *     do all roles if this is null.
 */
public record Caller(
        Actor actor,
        Set<String> aliases,
        Set<Role> roles,
        @Nullable String tenant,
        @Nullable Map<Role, Set<String>> projects) {

    /** Returns the scope in which the caller has the permission, and refuses a caller who does not have it at all. */
    public AccessScope require(Permission permission) {
        List<Role> granting =
                permission.roles().stream().filter(roles::contains).toList();
        if (granting.isEmpty()) {
            throw new Refusal(Problem.FORBIDDEN, "This needs one of the roles " + permission.roleNames());
        }
        if (!granting.stream().allMatch(Role::isTenantBound)) {
            return AccessScope.EVERYWHERE;
        }
        if (tenant == null) {
            throw new Refusal(Problem.FORBIDDEN, "The token has a tenant's role but names no tenant");
        }
        if (projects == null || !projects.keySet().containsAll(granting)) {
            return new AccessScope(tenant, null);
        }
        Set<String> reached = granting.stream()
                .flatMap(role -> requireNonNull(projects.get(role)).stream())
                .collect(toSet());
        if (reached.isEmpty()) {
            throw new Refusal(
                    Problem.FORBIDDEN,
                    "The token has a tenant's role but names no project; list its projects, or \"*\" for all of them");
        }
        return new AccessScope(tenant, reached);
    }

    /** The tenant to which all of the caller's roles are bound. It is empty for the provider's staff and its portal. */
    public Optional<String> ownTenant() {
        return Optional.ofNullable(tenant).filter(name -> roles.stream().allMatch(Role::isTenantBound));
    }

    public boolean holds(Permission permission) {
        return permission.roles().stream().anyMatch(roles::contains);
    }

    public boolean seesDevices() {
        return holds(Permission.SEE_DEVICES);
    }

    /** Whether this caller is the other actor, or the person on whose behalf that actor was acting. */
    public boolean isBehind(Actor other) {
        return aliases.stream()
                .anyMatch(name -> name.equalsIgnoreCase(other.subject()) || name.equalsIgnoreCase(other.onBehalfOf()));
    }
}
