package dev.weft.server;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.web.ConsoleCalls;
import dev.weft.platform.web.ProblemReplies;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Refuses an API call whose connection presented no client certificate. If it did present one, the TLS handshake has
 * already verified it.
 */
@Component
@ConditionalOnProperty("weft.tls.client-ca-file")
@Order(Ordered.HIGHEST_PRECEDENCE + 2)
class ClientCertificates extends OncePerRequestFilter {
    private final ObjectProvider<ProblemReplies> problems;

    // Filters are created before the database is ready, so the dependency is looked up when it is first needed.
    ClientCertificates(ObjectProvider<ProblemReplies> problems) {
        this.problems = problems;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        if (request.getServletPath().matches("/(api|engine-rest)(/.*)?")
                && !ConsoleCalls.includes(request)
                && request.getAttribute("jakarta.servlet.request.X509Certificate") == null) {
            problems.getObject()
                    .send(
                            request,
                            response,
                            new Refusal(
                                    Problem.UNAUTHENTICATED,
                                    "This site requires a client certificate as well as a token"));
        } else {
            chain.doFilter(request, response);
        }
    }
}
