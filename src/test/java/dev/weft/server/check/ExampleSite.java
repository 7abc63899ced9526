package dev.weft.server.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.platform.site.SiteFinding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;

/**
 * An example site file from deploy/, with the settings that an operator keeps outside it. Its hosts are never called.
 */
enum ExampleSite {
    NDFC("site.yaml"),
    NVUE("site-nvue.yaml"),
    APSTRA("site-apstra.yaml");

    private final String file;

    ExampleSite(String file) {
        this.file = file;
    }

    String text() throws IOException {
        return Files.readString(Path.of("deploy", file));
    }

    Map<String, Object> rest() {
        return Map.of(
                "weft.database.url",
                "jdbc:postgresql://db.example.net/weft",
                "weft.oidc.issuer",
                "https://login.example.net",
                "weft.frontend." + name().toLowerCase(Locale.ROOT) + ".password",
                "a",
                "weft.ufm.password",
                "b",
                "weft.ironic.password",
                "c");
    }

    /** The settings of a process with this site file and these environment variables. */
    ConfigurableEnvironment environment(String yaml, Map<String, Object> variables) throws IOException {
        ConfigurableEnvironment environment = new AbstractEnvironment() {};
        MutablePropertySources sources = environment.getPropertySources();
        sources.addLast(new SystemEnvironmentPropertySource(
                StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME, variables));
        sources.addLast(new MapPropertySource("rest", rest()));
        new YamlPropertySourceLoader()
                .load(file, new ByteArrayResource(yaml.getBytes(UTF_8)))
                .forEach(sources::addLast);
        ConfigurationPropertySources.attach(environment);
        return environment;
    }

    /** Returns the findings that would stop Weft from starting. */
    List<SiteFinding> refusals(String yaml, Map<String, Object> variables) throws IOException {
        return SiteCheck.ofSettings(environment(yaml, variables)).stream()
                .filter(SiteFinding::stopsStart)
                .toList();
    }
}
