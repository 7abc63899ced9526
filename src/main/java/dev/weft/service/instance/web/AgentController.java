package dev.weft.service.instance.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.platform.http.BearerToken;
import dev.weft.platform.limits.Bulkheads;
import dev.weft.platform.web.OpenRoutes;
import dev.weft.service.instance.CheckIns;
import java.io.IOException;
import java.io.InputStream;
import java.util.UUID;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The one route that servers call. Its credential is the token from the config drive, not a JWT. */
@RestController
class AgentController {
    @Configuration(proxyBeanMethods = false)
    static class Security {
        @Bean
        @Order(0)
        SecurityFilterChain agentChain(HttpSecurity http) throws Exception {
            return OpenRoutes.chain(http, "/agent/**");
        }
    }

    private static final int MAX_REPORT_BYTES = 1 << 16;

    private final CheckIns checkIns;

    private final Bulkheads bulkheads;

    AgentController(CheckIns checkIns, Bulkheads bulkheads) {
        this.bulkheads = bulkheads;
        this.checkIns = checkIns;
    }

    @PostMapping(CheckIns.PATH)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void checkIn(
            @PathVariable UUID id,
            @RequestHeader(name = HttpHeaders.AUTHORIZATION, defaultValue = "") String authorization,
            InputStream body)
            throws IOException {
        String token = BearerToken.from(authorization);
        Bulkheads.Permit permit = bulkheads.enter(
                Bulkheads.Traffic.CHECK_INS, checkIns.senderOf(id, token).tenant());
        try (permit) {
            checkIns.accept(id, token, new String(body.readNBytes(MAX_REPORT_BYTES), UTF_8));
        }
    }
}
