package dev.weft.platform.web;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.security.CallerResolver;
import dev.weft.platform.security.OidcSettings;
import dev.weft.platform.security.Permission;
import jakarta.servlet.DispatcherType;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.config.web.PathPatternRequestMatcherBuilderFactoryBean;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.security.oauth2.jwt.JwtClaimValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTypeValidator;
import org.springframework.security.oauth2.jwt.JwtValidators;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.jwt.SupplierJwtDecoder;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.OrRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/** The API, the engine's REST API and the metrics take a signed JWT on every call, and keep no session. */
@Configuration(proxyBeanMethods = false)
class BearerSecurity {
    private static final String METRICS = "/actuator/prometheus";

    /**
     * Matches against the full path. By default a path is matched relative to its servlet, and /engine-rest is a
     * separate servlet.
     */
    @Bean
    PathPatternRequestMatcherBuilderFactoryBean wholePaths() {
        return new PathPatternRequestMatcherBuilderFactoryBean();
    }

    /**
     * OIDC discovery is deferred until the first token arrives, so Weft starts even while the identity provider is
     * down.
     */
    @Bean
    JwtDecoder jwtDecoder(OidcSettings oidc) {
        return new SupplierJwtDecoder(() -> {
            // The decoder's built-in check of the "typ" header accepts only "JWT", so a validator replaces it.
            NimbusJwtDecoder decoder = NimbusJwtDecoder.withIssuerLocation(oidc.issuer())
                    .validateType(false)
                    .build();
            JwtTypeValidator types = new JwtTypeValidator(
                    Stream.concat(Stream.of("JWT"), AccessTokenValidator.ACCESS_TOKEN_TYPES.stream())
                            .toList());
            types.setAllowEmpty(true);
            decoder.setJwtValidator(JwtValidators.createDefaultWithValidators(List.of(
                    types,
                    new AccessTokenValidator(),
                    new JwtIssuerValidator(oidc.issuer()),
                    new JwtAudienceValidator(oidc.audience()),
                    new JwtClaimValidator<Instant>(JwtClaimNames.EXP, Objects::nonNull))));
            return decoder;
        });
    }

    @Bean
    @Order(1)
    SecurityFilterChain bearerChain(HttpSecurity http, ProblemReplies problems, CallerResolver callers)
            throws Exception {
        AuthenticationEntryPoint unauthenticated = (request, response, cause) -> {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            problems.send(request, response, new Refusal(Problem.UNAUTHENTICATED, reason(cause)));
        };
        PathPatternRequestMatcher.Builder paths = PathPatternRequestMatcher.withDefaults();
        RequestMatcher routes = new OrRequestMatcher(
                paths.matcher("/api/**"), paths.matcher("/engine-rest/**"), paths.matcher(METRICS));
        return http.securityMatcher(request -> routes.matches(request) && !ConsoleCalls.includes(request))
                .authorizeHttpRequests(requests -> requests.dispatcherTypeMatchers(DispatcherType.ASYNC)
                        .permitAll()
                        .requestMatchers(METRICS)
                        .access((who, context) -> new AuthorizationDecision(callers.current()
                                .filter(caller -> caller.holds(Permission.READ_METRICS))
                                .isPresent()))
                        .anyRequest()
                        .authenticated())
                .oauth2ResourceServer(server -> server.jwt(jwt -> {}).authenticationEntryPoint(unauthenticated))
                .exceptionHandling(errors -> errors.authenticationEntryPoint(unauthenticated)
                        .accessDeniedHandler((request, response, cause) -> problems.send(
                                request,
                                response,
                                new Refusal(
                                        Problem.FORBIDDEN,
                                        "This needs one of the roles " + Permission.READ_METRICS.roleNames()))))
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .csrf(AbstractHttpConfigurer::disable)
                .build();
    }

    private static String reason(AuthenticationException cause) {
        return cause instanceof OAuth2AuthenticationException
                ? "The token was not accepted: " + cause.getMessage()
                : "Send a JWT in the header \"Authorization: Bearer <token>\"";
    }
}
