package dev.weft.server;

import dev.weft.platform.database.DatabaseSettings;
import dev.weft.platform.settings.Listeners;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.FilterType;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.web.context.support.StandardServletEnvironment;

/**
 * Assembles the features into one running server. The component scan leaves out the sandbox, which adds its own routes.
 */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
@EnableScheduling
@ConfigurationPropertiesScan("dev.weft")
@ComponentScan(
        basePackages = "dev.weft",
        excludeFilters = @ComponentScan.Filter(type = FilterType.REGEX, pattern = "dev\\.weft\\.sandbox\\..*"))
public class Server {

    /** @param overrides settings that override the environment and every file */
    public static SpringApplicationBuilder application(Map<String, Object> overrides) {
        // Unless the JDK's own factory is named, the engine searches every jar for one each time that it sets a timer.
        System.getProperties()
                .putIfAbsent(
                        "javax.xml.datatype.DatatypeFactory",
                        "com.sun.org.apache.xerces.internal.jaxp.datatype.DatatypeFactoryImpl");
        return new SpringApplicationBuilder(Server.class)
                .environment(environment(overrides))
                .listeners(new StartChecks(), new Encryption());
    }

    static ConfigurableEnvironment environment(Map<String, Object> overrides) {
        StandardEnvironment environment = new StandardServletEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("command", overrides));
        return environment;
    }

    private static final class Encryption implements ApplicationListener<ApplicationEnvironmentPreparedEvent> {
        private static final Logger LOG = LoggerFactory.getLogger(Server.class);
        private static final String DATABASE_URL = "spring.datasource.url";

        @Override
        public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
            Binder settings = Binder.get(event.getEnvironment());
            TlsSettings tls = settings.bindOrCreate(TlsSettings.PREFIX, TlsSettings.class);
            Map<String, Object> loopback = new Listeners(settings).defaults();
            if (!loopback.isEmpty()) {
                LOG.info("Without TLS, Weft listens on loopback alone. {}", Listeners.HOW_TO_OPEN);
            }
            // These defaults come first, because an address that is set but empty would mean every address.
            event.getEnvironment().getPropertySources().addFirst(new MapPropertySource("loopback", loopback));
            event.getEnvironment().getPropertySources().addLast(new MapPropertySource("tls", tls.forServer()));
            String database = DatabaseSettings.verified(event.getEnvironment().getRequiredProperty(DATABASE_URL));
            event.getEnvironment()
                    .getPropertySources()
                    .addFirst(new MapPropertySource("database", Map.of(DATABASE_URL, database)));
        }
    }
}
