package dev.weft.driver.netq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.ethernet.FaultEvent;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.device.DeviceText;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.http.Upload;
import dev.weft.platform.web.OpenRoutes;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Receives NetQ's webhook. NetQ authenticates with the credentials of its notification channel, not with a JWT. */
@RestController
class NetqController {
    private static final Logger LOG = LoggerFactory.getLogger(NetqController.class);

    @Configuration(proxyBeanMethods = false)
    static class Security {
        @Bean
        @Order(0)
        SecurityFilterChain netqChain(HttpSecurity http) throws Exception {
            return OpenRoutes.chain(http, "/netq/**");
        }
    }

    record Receipt(int taken, int ignored) {}

    private final NetqSettings settings;
    private final FaultEvent.Listener faults;

    NetqController(NetqSettings settings, FaultEvent.Listener faults) {
        this.settings = settings;
        this.faults = faults;
    }

    @PostMapping("/netq/events")
    Receipt receive(HttpServletRequest request) throws IOException {
        if (!settings.admits(name -> requireNonNullElse(request.getHeader(name), ""))) {
            throw new Refusal(
                    Problem.UNAUTHENTICATED, "Send the username and password, or the API key, set in weft.netq");
        }
        NetqEvents mapping = new NetqEvents(settings);
        List<JsonNode> events = mapping.split(DeviceJson.parse(new String(
                Upload.readAtMost(Upload.MAX_JSON_BYTES, request.getContentLengthLong(), request.getInputStream()),
                UTF_8)));
        int taken = 0;
        for (JsonNode event : events) {
            Optional<FaultEvent> read = mapping.read(event);
            read.ifPresentOrElse(
                    faults::report,
                    () -> LOG.info("No rule matches this NetQ event: {}", DeviceText.shorten(event.toString())));
            taken += read.isPresent() ? 1 : 0;
        }
        return new Receipt(taken, events.size() - taken);
    }
}
