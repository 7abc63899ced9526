package dev.weft.platform.web;

import static java.util.Objects.requireNonNullElse;

import dev.weft.platform.security.CallerResolver;
import jakarta.servlet.http.HttpSession;
import jakarta.servlet.http.HttpSessionAttributeListener;
import jakarta.servlet.http.HttpSessionBindingEvent;
import jakarta.servlet.http.HttpSessionEvent;
import jakarta.servlet.http.HttpSessionListener;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.security.web.context.HttpSessionSecurityContextRepository;
import org.springframework.stereotype.Component;

/**
 * Limits the number of sessions, because they are kept in memory and opening any page starts one. Each tenant has its
 * own limit, and the sessions that have not signed in yet share another. When a group is full, its oldest session is
 * ended, so a flood of sessions signs out nobody in another group.
 */
@Component
class SessionLimits implements HttpSessionListener, HttpSessionAttributeListener {
    private static final int MOST_SIGNING_IN = 2000;
    private static final int MOST_OF_A_TENANT = 500;

    private final Set<HttpSession> signingIn = new LinkedHashSet<>();
    private final Map<String, Set<HttpSession>> byTenant = new HashMap<>();
    private final CallerResolver callers;

    SessionLimits(CallerResolver callers) {
        this.callers = callers;
    }

    @Override
    public void sessionCreated(HttpSessionEvent event) {
        join(event.getSession(), null).ifPresent(SessionLimits::end);
    }

    @Override
    public void attributeAdded(HttpSessionBindingEvent event) {
        if (event.getName().equals(HttpSessionSecurityContextRepository.SPRING_SECURITY_CONTEXT_KEY)) {
            leave(event.getSession());
            callers.current()
                    .filter(caller -> !caller.seesDevices())
                    .flatMap(caller -> join(event.getSession(), requireNonNullElse(caller.tenant(), "")))
                    .ifPresent(SessionLimits::end);
        }
    }

    @Override
    public void sessionDestroyed(HttpSessionEvent event) {
        leave(event.getSession());
    }

    /**
     * Adds the session to its group, and returns the session to evict if the group is full. The caller ends that
     * session outside this lock, because Tomcat calls these listeners while it holds its own lock.
     */
    private synchronized Optional<HttpSession> join(HttpSession session, @Nullable String tenant) {
        Set<HttpSession> group =
                tenant == null ? signingIn : byTenant.computeIfAbsent(tenant, first -> new LinkedHashSet<>());
        group.add(session);
        if (group.size() <= (tenant == null ? MOST_SIGNING_IN : MOST_OF_A_TENANT)) {
            return Optional.empty();
        }
        HttpSession oldest = group.iterator().next();
        group.remove(oldest);
        return Optional.of(oldest);
    }

    private synchronized void leave(HttpSession session) {
        signingIn.remove(session);
        byTenant.values().forEach(group -> group.remove(session));
    }

    private static void end(HttpSession session) {
        try {
            session.invalidate();
        } catch (IllegalStateException alreadyEnded) {
            // It has expired in the meantime.
        }
    }
}
