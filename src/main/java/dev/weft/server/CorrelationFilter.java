package dev.weft.server;

import static java.util.Objects.requireNonNullElse;

import dev.weft.platform.http.Correlation;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.UUID;
import java.util.regex.Pattern;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Takes the request's correlation ID, or generates one, and returns it in the reply. An ID that is unsafe in a log or a
 * header is replaced.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 1)
class CorrelationFilter extends OncePerRequestFilter {

    private static final Pattern FIT = Pattern.compile("[A-Za-z0-9._:/=+@-]{1,128}");

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String given = requireNonNullElse(request.getHeader(Correlation.HEADER), "");
        String id = FIT.matcher(given).matches() ? given : UUID.randomUUID().toString();
        response.setHeader(Correlation.HEADER, id);
        Correlation scope = Correlation.enter(id);
        try (scope) {
            chain.doFilter(request, response);
        }
    }
}
