package dev.weft.platform.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.weft.platform.http.Refusal;
import dev.weft.platform.limits.Bulkheads;
import dev.weft.platform.limits.HistoryBudget;
import dev.weft.platform.limits.RateLimits;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.CallerResolver;
import dev.weft.platform.security.Role;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.boot.autoconfigure.security.SecurityProperties;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/** Applies a tenant's limits to every API call that is made with its token, even a call that matches no route. */
@Component
@Order(SecurityProperties.DEFAULT_FILTER_ORDER + 1)
class TenantCallFilter extends OncePerRequestFilter {
    private static final Pattern READING =
            Pattern.compile("/api/v1/(isolation(/.*)?|reachability|tenants/[^/]+/(partition|nvlink))");
    private static final Pattern DRY_RUN = Pattern.compile("(^|&)dryRun=(?!(?i:false)(&|$))");
    private static final Pattern JOBS = Pattern.compile("/api/v1/clusters/[^/]+/jobs(/[^/]+)?");
    private static final Pattern PERIMETER_CHANGE = Pattern.compile("/api/v1/vpcs/[^/]+/perimeter/changes");

    private final CallerResolver callers;
    private final RateLimits limits;
    private final Bulkheads bulkheads;
    private final ProblemReplies problems;

    TenantCallFilter(CallerResolver callers, RateLimits limits, Bulkheads bulkheads, ProblemReplies problems) {
        this.callers = callers;
        this.limits = limits;
        this.bulkheads = bulkheads;
        this.problems = problems;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        Optional<Caller> caller = request.getServletPath().startsWith("/api/") ? callers.current() : Optional.empty();
        Optional<String> tenant = caller.flatMap(Caller::ownTenant);
        if (tenant.isEmpty()) {
            chain.doFilter(request, response);
            return;
        }
        Bulkheads.Permit permit;
        try {
            limits.admit(tenant.get());
            limits.requireRoom(budgetOf(request), tenant.get());
            permit = bulkheads.enter(trafficOf(request, caller.orElseThrow()), tenant.get());
        } catch (Refusal refusal) {
            problems.send(request, response, refusal);
            return;
        }
        try (permit) {
            chain.doFilter(request, response);
        }
    }

    /**
     * Reads and removals need no budget. Only the body shows whether a perimeter change is a removal, so its budget is
     * checked later, when the change is accepted.
     */
    private static HistoryBudget budgetOf(HttpServletRequest request) {
        if (Set.of("GET", "DELETE").contains(request.getMethod()) || isFor(PERIMETER_CHANGE, request)) {
            return HistoryBudget.NONE;
        }
        return isFor(JOBS, request) ? HistoryBudget.JOBS : HistoryBudget.CHANGES;
    }

    private static Bulkheads.Traffic trafficOf(HttpServletRequest request, Caller caller) {
        if (isFor(READING, request) || mayBeDryRun(request)) {
            return Bulkheads.Traffic.READINGS;
        }
        return isFor(JOBS, request) || caller.roles().equals(Set.of(Role.SCHEDULER))
                ? Bulkheads.Traffic.SCHEDULER
                : Bulkheads.Traffic.API;
    }

    /** Reads the query string itself, because {@code getParameter} would block until a form's body has arrived. */
    private static boolean mayBeDryRun(HttpServletRequest request) {
        try {
            return DRY_RUN.matcher(URLDecoder.decode(requireNonNullElse(request.getQueryString(), ""), UTF_8))
                    .find();
        } catch (IllegalArgumentException badEscape) {
            return true;
        }
    }

    private static boolean isFor(Pattern route, HttpServletRequest request) {
        return route.matcher(request.getServletPath()).matches();
    }
}
