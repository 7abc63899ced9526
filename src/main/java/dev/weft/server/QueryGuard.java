package dev.weft.server;

import dev.weft.core.operation.web.StartsOperation;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.http.Times;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Method;
import java.text.ParseException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.format.FormatterRegistry;
import org.springframework.format.datetime.standard.InstantFormatter;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/**
 * Refuses a query parameter that a route does not take. Ignoring one would be dangerous: a misspelt filter would list
 * everything, and a misspelt {@code dryRun} would make the change.
 */
@Component
class QueryGuard implements WebMvcConfigurer, HandlerInterceptor {

    private final Map<Method, Set<String>> known = new ConcurrentHashMap<>();

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this).addPathPatterns("/api/**");
    }

    /** Adds Spring Boot's lenient converters, which accept an enum in either case, and checks the range of times. */
    @Override
    public void addFormatters(FormatterRegistry registry) {
        ApplicationConversionService.addApplicationConverters(registry);
        registry.addFormatterForFieldType(Instant.class, new InstantFormatter() {
            @Override
            public Instant parse(String text, Locale locale) throws ParseException {
                return Times.check(super.parse(text, locale));
            }
        });
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (handler instanceof HandlerMethod route && request.getQueryString() != null) {
            Set<String> taken = known.computeIfAbsent(route.getMethod(), QueryGuard::parametersOf);
            request.getParameterMap().forEach((name, values) -> check(name, values, taken));
        }
        return true;
    }

    private static void check(String name, String[] values, Set<String> taken) {
        if (!taken.contains(name)) {
            throw new Refusal(
                    Problem.UNKNOWN_FIELD,
                    name,
                    "this route has no such parameter; it takes "
                            + (taken.isEmpty() ? "none" : String.join(", ", taken)));
        }
        if (values.length > 1 || values[0].indexOf('\0') >= 0) {
            throw new Refusal(Problem.INVALID_VALUE, name, "give one value, without NUL characters");
        }
    }

    private static Set<String> parametersOf(Method route) {
        Set<String> names = new TreeSet<>();
        for (java.lang.reflect.Parameter parameter : route.getParameters()) {
            if (parameter.isAnnotationPresent(RequestParam.class)) {
                names.add(parameter.getName());
            } else if (parameter.isAnnotationPresent(ParameterObject.class)) {
                Arrays.stream(parameter.getType().getRecordComponents()).forEach(field -> names.add(field.getName()));
            }
        }
        if (route.isAnnotationPresent(StartsOperation.class)) {
            names.add(StartsOperation.DRY_RUN);
        }
        return names;
    }
}
