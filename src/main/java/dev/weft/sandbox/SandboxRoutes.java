package dev.weft.sandbox;

import dev.weft.platform.web.OpenRoutes;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;

/**
 * Adds the sandbox's beans to the server: its own routes, which need no token, and the demo site's nodes, telemetry and
 * pre-created networks.
 */
@Configuration(proxyBeanMethods = false)
@Import({SandboxController.class, SignInController.class, DemoNetworks.class, DemoNodes.class, DemoTelemetry.class})
class SandboxRoutes {

    @Bean
    @Order(0)
    SecurityFilterChain sandboxChain(HttpSecurity http) throws Exception {
        return OpenRoutes.chain(http, "/sandbox/**");
    }
}
