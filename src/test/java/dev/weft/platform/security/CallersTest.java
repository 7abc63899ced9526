package dev.weft.platform.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.config.YamlPropertiesFactoryBean;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.server.resource.authentication.JwtAuthenticationToken;

/** How a token's claims are read under a site's settings. */
class CallersTest {
    private static final String WITHOUT_PROJECTS = "narrow-by-project: false";
    private static final String ACME_GROUP = "7f3c1e52-9a41-4c0e-b6d7-2f8e5a90c113";
    private static final String MAPPED = """
            mappings: [
              {role: Weft.PlatformAdmin, roles: [platform-admin]},
              {role: Weft.TenantAdmin, roles: [tenant-admin]},
              {role: operator, roles: [auditor]},
              {group: %s, roles: [tenant-viewer], tenant: acme, projects: ['*']},
              {group: leads, roles: [tenant-admin], tenant: acme, projects: [research]},
              {group: globex-staff, tenant: globex, projects: [web]}]""".formatted(ACME_GROUP);

    private static CallerResolver site(String settings) {
        YamlPropertiesFactoryBean yaml = new YamlPropertiesFactoryBean();
        yaml.setResources(new ByteArrayResource(("weft.oidc: {issuer: 'https://login.example.net', " + settings + "}")
                .getBytes(StandardCharsets.UTF_8)));
        return new CallerResolver(new Binder(new MapConfigurationPropertySource(yaml.getObject()))
                .bind("weft.oidc", OidcSettings.class)
                .get());
    }

    private static Caller callerWith(String settings, Map<String, Object> more) {
        Map<String, Object> claims = new HashMap<>(more);
        claims.put("sub", "someone");
        SecurityContextHolder.getContext()
                .setAuthentication(
                        new JwtAuthenticationToken(new Jwt("token", null, null, Map.of("alg", "RS256"), claims)));
        return site(settings).require();
    }

    @AfterEach
    void signOut() {
        SecurityContextHolder.clearContext();
    }

    @Test
    void aTokenWithoutProjectsHasAccessToItsWholeTenant() {
        assertThat(callerWith(WITHOUT_PROJECTS, Map.of("roles", "tenant-admin", "tenant", "acme"))
                        .require(Permission.READ_NETWORKS))
                .isEqualTo(new AccessScope("acme", null));
    }

    @Test
    void aTokenThatListsProjectsIsRefusedBecauseLosingTheListWouldWidenIt() {
        assertThatThrownBy(() -> callerWith(
                        WITHOUT_PROJECTS,
                        Map.of("roles", "tenant-admin", "tenant", "acme", "projects", List.of("research"))))
                .hasMessageContaining("narrow-by-project");
    }

    @Test
    void theProvidersRoleNamesGiveWhatTheyAreMappedToAndAnUnmappedGroupGivesNothing() {
        assertThat(callerWith(MAPPED, Map.of("roles", List.of("Weft.PlatformAdmin", "monitor")))
                        .roles())
                .containsExactlyInAnyOrder(Role.PLATFORM_ADMIN, Role.MONITOR);
        assertThat(callerWith(MAPPED, Map.of("roles", List.of("operator"))).roles())
                .containsExactly(Role.AUDITOR);
        assertThat(callerWith(MAPPED, Map.of("groups", List.of("platform-admin", "Weft.PlatformAdmin")))
                        .roles())
                .isEmpty();
    }

    @Test
    void aGroupGivesItsTenantAndEachRoleKeepsItsOwnProjects() {
        Caller lead = callerWith(MAPPED, Map.of("groups", List.of(ACME_GROUP, "leads"), "projects", "*"));

        assertThat(lead.require(Permission.READ_NETWORKS)).isEqualTo(new AccessScope("acme", null));
        assertThat(lead.require(Permission.CHANGE_NETWORKS)).isEqualTo(new AccessScope("acme", Set.of("research")));
    }

    @Test
    void aRoleTakesItsTenantAndProjectsFromAGroupAndLosingTheGroupLeavesNothing() {
        assertThat(callerWith(MAPPED, Map.of("roles", "Weft.TenantAdmin", "groups", "globex-staff"))
                        .require(Permission.CHANGE_NETWORKS))
                .isEqualTo(new AccessScope("globex", Set.of("web")));
        assertThatThrownBy(() -> callerWith(MAPPED, Map.of("roles", "Weft.TenantAdmin", "tenant", "globex"))
                        .require(Permission.READ_NETWORKS))
                .hasMessageContaining("names no project");
    }

    @Test
    void aRoleDoesNotBorrowTheTenantThatAMappingNamesForItsOwnRoles() {
        for (String admin : List.of("Weft.TenantAdmin", "tenant-admin")) {
            assertThat(callerWith(
                                    MAPPED,
                                    Map.of("roles", List.of(admin, "monitor"), "groups", ACME_GROUP, "projects", "*"))
                            .roles())
                    .containsExactlyInAnyOrder(Role.TENANT_VIEWER, Role.MONITOR);
            assertThat(callerWith(MAPPED, Map.of("roles", admin, "groups", ACME_GROUP, "tenant", "acme"))
                            .roles())
                    .containsExactlyInAnyOrder(Role.TENANT_VIEWER, Role.TENANT_ADMIN);
        }
        assertThat(callerWith(MAPPED, Map.of("roles", "leads")).roles()).isEmpty();
    }

    @Test
    void groupsAndClaimsThatNameSeveralTenantsAreRefused() {
        assertThatThrownBy(() -> callerWith(MAPPED, Map.of("groups", List.of("leads", "globex-staff"))))
                .hasMessageContaining("several tenants");
        assertThatThrownBy(() -> callerWith(MAPPED, Map.of("groups", "leads", "tenant", "globex")))
                .hasMessageContaining("several tenants");
    }

    @Test
    void aMappingThatWouldGiveMoreThanItSeemsToStopsTheStart() {
        Map.of(
                        "mappings: [{role: a, roles: [operator], tenant: acme}]",
                        "every tenant",
                        "mappings: [{role: a, roles: [tenant-admin], projects: [web]}], " + WITHOUT_PROJECTS,
                        "narrow-by-project is off",
                        "mappings: [{role: a, group: a, roles: [auditor]}]",
                        "either role or group",
                        "mappings: [{roles: [auditor]}]",
                        "either role or group",
                        "mappings: [{role: a}]",
                        "gives nothing",
                        "mappings: [{role: a, roles: [tenant-admn]}]",
                        "tenant-admn")
                .forEach((settings, words) ->
                        assertThatThrownBy(() -> site(settings)).rootCause().hasMessageContaining(words));
    }

    @Test
    void onlyAPortalThatNamesNobodyIsRefusedAnApprovalUnlessTheSiteAllowsIt() {
        Caller portal = callerWith("", Map.of("roles", "portal"));

        assertThatThrownBy(() -> site("").requirePersonForApproval(portal))
                .hasMessageContaining("must name the person");
        site("require-on-behalf-of: false").requirePersonForApproval(portal);
        site("").requirePersonForApproval(callerWith("", Map.of("roles", "platform-admin")));
    }
}
