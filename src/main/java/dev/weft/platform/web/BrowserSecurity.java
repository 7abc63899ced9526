package dev.weft.platform.web;

import static java.util.Objects.requireNonNullElse;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.security.OidcSettings;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.oauth2.client.oidc.web.logout.OidcClientInitiatedLogoutSuccessHandler;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrationRepository;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.client.web.DefaultOAuth2AuthorizationRequestResolver;
import org.springframework.security.oauth2.client.web.OAuth2AuthorizationRequestCustomizers;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.web.AuthenticationEntryPoint;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.HttpStatusEntryPoint;
import org.springframework.security.web.authentication.LoginUrlAuthenticationEntryPoint;
import org.springframework.security.web.context.SecurityContextHolderFilter;
import org.springframework.security.web.savedrequest.HttpSessionRequestCache;
import org.springframework.util.function.SingletonSupplier;

/**
 * Requires an OIDC sign-in for pages and for the console's API calls. Only the health checks, the assets, the API's
 * description and the error and signed-out pages are public.
 */
@Configuration(proxyBeanMethods = false)
class BrowserSecurity {

    private static final String CLIENT = "weft";
    private static final String SIGNED_OUT = "/console/signed-out";
    private static final String SIGN_IN = "/oauth2/authorization";

    @Bean
    ClientRegistrationRepository oidcClient(OidcSettings oidc) {
        SingletonSupplier<ClientRegistration> client = SingletonSupplier.of(() -> discover(oidc));
        return id -> CLIENT.equals(id) ? client.obtain() : null;
    }

    private static ClientRegistration discover(OidcSettings oidc) {
        ClientRegistration.Builder client = ClientRegistrations.fromOidcIssuerLocation(oidc.issuer())
                .registrationId(CLIENT)
                .clientId(oidc.clientId())
                .scope("openid", "profile", "email");
        return oidc.clientSecret() == null
                ? client.clientAuthenticationMethod(ClientAuthenticationMethod.NONE)
                        .build()
                : client.clientSecret(oidc.clientSecret()).build();
    }

    @Bean
    @Order(2)
    SecurityFilterChain browserChain(
            HttpSecurity http, ClientRegistrationRepository clients, ProblemReplies problems, OidcSettings oidc)
            throws Exception {
        var withPkce = new DefaultOAuth2AuthorizationRequestResolver(clients, SIGN_IN);
        withPkce.setAuthorizationRequestCustomizer(OAuth2AuthorizationRequestCustomizers.withPkce());
        HttpSessionRequestCache returnTo = new HttpSessionRequestCache();
        returnTo.setRequestMatcher(BrowserSecurity::wantsPage);
        returnTo.setMatchingRequestParameterName(null);
        AuthenticationEntryPoint signIn = new LoginUrlAuthenticationEntryPoint(SIGN_IN + "/" + CLIENT);
        AuthenticationEntryPoint unauthorized = new HttpStatusEntryPoint(HttpStatus.UNAUTHORIZED);
        OidcClientInitiatedLogoutSuccessHandler signOut = new OidcClientInitiatedLogoutSuccessHandler(clients);
        signOut.setPostLogoutRedirectUri("{baseUrl}" + SIGNED_OUT);
        signOut.setDefaultTargetUrl(SIGNED_OUT);
        return http.addFilterBefore(new SessionLifetime(oidc.sessionLifetime()), SecurityContextHolderFilter.class)
                .logout(logout -> logout.logoutSuccessHandler(signOut))
                .authorizeHttpRequests(requests -> requests.requestMatchers(
                                "/actuator/health/**",
                                "/v3/api-docs/**",
                                "/swagger-ui/**",
                                "/swagger-ui.html",
                                "/error",
                                "/assets/**",
                                SIGNED_OUT)
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .oauth2Login(login -> login.loginPage(SIGN_IN + "/" + CLIENT)
                        .authorizationEndpoint(endpoint -> endpoint.authorizationRequestResolver(withPkce))
                        .failureHandler((request, response, cause) -> problems.send(
                                request,
                                response,
                                new Refusal(Problem.UNAUTHENTICATED, "Sign-in failed: " + cause.getMessage()))))
                .exceptionHandling(errors -> errors.authenticationEntryPoint((request, response, cause) ->
                        (wantsPage(request) ? signIn : unauthorized).commence(request, response, cause)))
                .requestCache(cache -> cache.requestCache(returnTo))
                // Cockpit and Tasklist check a CSRF token of their own.
                .csrf(csrf -> csrf.ignoringRequestMatchers("/camunda/**"))
                .build();
    }

    /**
     * Only a request for a page starts a sign-in. A session can have just one sign-in in progress, so a request for an
     * icon or for data must not start another.
     */
    private static boolean wantsPage(HttpServletRequest request) {
        return requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT), "").contains("text/html");
    }
}
