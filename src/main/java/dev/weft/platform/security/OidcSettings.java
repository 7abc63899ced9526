package dev.weft.platform.security;

import dev.weft.platform.net.InvalidValue;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The identity provider, and how its claims are read. A claim's name may be a path, such as
 * {@code realm_access.roles}.
 *
 * @param clientId the client through which people sign in to the console, Cockpit and Tasklist
 * @param sessionLifetime after which a browser signs in again, and so learns of changed roles
 * @param narrowByProject whether a tenant's token reaches only the projects that it lists; if not, no token may list any
 * @param groupsClaim whose names count only through {@code mappings}, since people can often name a group as they like
 * @param requireOnBehalfOf whether a portal must name a person for every change or for none; if unset, for those that need an approval
 */
@ConfigurationProperties("weft.oidc")
public record OidcSettings(
        String issuer,
        @DefaultValue("weft") String audience,
        @DefaultValue("weft") String clientId,
        @Nullable String clientSecret,
        @DefaultValue("sub") String subjectClaim,
        @DefaultValue("roles") String rolesClaim,
        @DefaultValue("groups") String groupsClaim,
        @DefaultValue("tenant") String tenantClaim,
        @DefaultValue("projects") String projectsClaim,
        @DefaultValue("true") boolean narrowByProject,
        @DefaultValue List<RoleMapping> mappings,
        @Nullable Boolean requireOnBehalfOf,
        @DefaultValue("8h") Duration sessionLifetime) {

    public OidcSettings {
        if (!narrowByProject && mappings.stream().anyMatch(RoleMapping::limitsProjects)) {
            throw new InvalidValue(
                    "mappings",
                    "a mapping lists projects, but narrow-by-project is off, so losing it would give the whole tenant; turn that on");
        }
    }

    public boolean requiresPersonForEveryChange() {
        return Boolean.TRUE.equals(requireOnBehalfOf);
    }

    boolean requiresPersonForApprovals() {
        return !Boolean.FALSE.equals(requireOnBehalfOf);
    }

    @Override
    public String toString() {
        return "OidcSettings[" + issuer + "]";
    }
}
