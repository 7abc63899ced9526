package dev.weft.platform.web;

import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;

/** Builds the filter chain for routes that take no JWT and keep no session. Such routes check their own credentials. */
public final class OpenRoutes {
    private OpenRoutes() {}

    public static SecurityFilterChain chain(HttpSecurity http, String pattern) throws Exception {
        return http.securityMatcher(pattern)
                .authorizeHttpRequests(requests -> requests.anyRequest().permitAll())
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .csrf(AbstractHttpConfigurer::disable)
                .build();
    }
}
