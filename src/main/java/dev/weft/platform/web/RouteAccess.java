package dev.weft.platform.web;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.CallerResolver;
import dev.weft.platform.security.OidcSettings;
import dev.weft.platform.security.Role;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.core.Ordered;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Enforces {@link RequiresPermission}, which a route of the API must have, and hands the {@link Caller} to the methods that take one. */
@Component
class RouteAccess implements WebMvcConfigurer, HandlerInterceptor, HandlerMethodArgumentResolver {

    private static final int MAX_NAME_LENGTH = 255;

    private final CallerResolver callers;
    private final OidcSettings settings;

    RouteAccess(CallerResolver callers, OidcSettings settings) {
        this.callers = callers;
        this.settings = settings;
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this).order(Ordered.HIGHEST_PRECEDENCE);
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (handler instanceof HandlerMethod route
                && request.getDispatcherType() == DispatcherType.REQUEST
                && (route.hasMethodAnnotation(RequiresPermission.class)
                        || request.getServletPath().startsWith("/api/"))) {
            RequiresPermission needs = route.getMethodAnnotation(RequiresPermission.class);
            if (needs == null) {
                throw new Refusal(Problem.FORBIDDEN, "No role may use this route");
            }
            Caller caller = callers.require();

            caller.require(needs.value());
            if (caller.roles().contains(Role.PORTAL) && !request.getMethod().equals("GET")) {
                checkPerson(caller.actor().onBehalfOf());
            }
        }
        return true;
    }

    private void checkPerson(@Nullable String person) {
        if (person == null && settings.requiresPersonForEveryChange()) {
            throw new Refusal(
                    Problem.INVALID_VALUE, CallerResolver.ON_BEHALF_OF, "a portal must name the person who asks");
        }
        if (person != null && person.length() > MAX_NAME_LENGTH) {
            throw new Refusal(
                    Problem.INVALID_VALUE,
                    CallerResolver.ON_BEHALF_OF,
                    "a name is at most " + MAX_NAME_LENGTH + " characters");
        }
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Caller.class;
    }

    @Override
    public Caller resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        return callers.require();
    }
}
