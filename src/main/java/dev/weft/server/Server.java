package dev.weft.server;

import dev.weft.net.InvalidValue;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.FilterType;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.web.context.support.StandardServletEnvironment;

/** Assembles the features into one running server. The sandbox adds its own routes; nothing here finds them. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
@EnableScheduling
@ConfigurationPropertiesScan("dev.weft")
@ComponentScan(
        basePackages = "dev.weft",
        excludeFilters = @ComponentScan.Filter(type = FilterType.REGEX, pattern = "dev\\.weft\\.sandbox\\..*"))
public class Server {

    /** @param overrides settings that beat the environment and every file */
    public static SpringApplicationBuilder application(Map<String, Object> overrides) {
        StandardEnvironment environment = new StandardServletEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("command", overrides));
        return new SpringApplicationBuilder(Server.class)
                .environment(environment)
                .listeners(new Preflight(), new Encryption());
    }

    private static final class Encryption implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {
        @Override
        public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
            TlsSettings tls = Binder.get(event.getEnvironment()).bindOrCreate(TlsSettings.PREFIX, TlsSettings.class);
            event.getEnvironment().getPropertySources().addLast(new MapPropertySource("tls", tls.forServer()));
        }
    }

    /** Names everything that is missing at once, before anything starts. */
    private static final class Preflight implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {

        @Override
        public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
            List<String> missing = Stream.of(
                            Map.entry("weft.database.url", "a database"),
                            Map.entry("weft.oidc.issuer", "an OIDC issuer"),
                            Map.entry("weft.site.name", "a site"),
                            Map.entry(
                                    event.getEnvironment().containsProperty("weft.frontend.driver")
                                            ? "weft.frontend.driver"
                                            : "weft.frontend.ndfc.url",
                                    "a fabric"))
                    .filter(setting -> event.getEnvironment()
                            .getProperty(setting.getKey(), "")
                            .isBlank())
                    .map(setting -> setting.getValue() + " (" + setting.getKey() + ")")
                    .toList();
            if (!missing.isEmpty()) {
                throw new InvalidValue("it lacks " + String.join(", ", missing)
                        + ". Set them in a file given with --config, or in the environment.");
            }
        }
    }
}
