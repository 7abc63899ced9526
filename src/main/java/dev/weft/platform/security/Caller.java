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
 * @param aliases every name by which the token knows its bearer, the subject among them
 * @param projects those in which each role holds; a role that is left out, or any if this is null, holds in the whole tenant
 */
public record Caller(
        Actor actor,
        Set<String> aliases,
        Set<Role> roles,
        @Nullable String tenant,
        @Nullable Map<Role, Set<String>> projects) {

    /** Where the caller holds the permission; refuses a caller who holds it nowhere. */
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

    /** The tenant to which all its roles are bound; none for the provider's staff and its portal. */
    public Optional<String> ownTenant() {
        return Optional.ofNullable(tenant).filter(name -> roles.stream().allMatch(Role::isTenantBound));
    }

    public boolean holds(Permission permission) {
        return permission.roles().stream().anyMatch(roles::contains);
    }

    public boolean seesDevices() {
        return holds(Permission.SEE_DEVICES);
    }

    /** Whether this caller is that actor, or the person for whom it acted. */
    public boolean isBehind(Actor other) {
        return aliases.stream()
                .anyMatch(name -> name.equalsIgnoreCase(other.subject()) || name.equalsIgnoreCase(other.onBehalfOf()));
    }
}
