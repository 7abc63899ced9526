package dev.weft.platform.settings;

import static java.util.stream.Collectors.toCollection;

import dev.weft.platform.site.SiteFinding;
import dev.weft.platform.site.YamlNumbers;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.PropertySourcesPlaceholdersResolver;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.core.env.ConfigurableEnvironment;

/** Binds the settings records from one environment, and collects everything that is wrong with the keys and values. */
public final class BoundSettings {
    /** The secrets that other systems present to authenticate to Weft. */
    private static final List<String> ACCEPTED_SECRETS =
            List.of("weft.netq.api-key", "weft.netq.password", "weft.telemetry.secret");

    private static final ApplicationConversionService CONVERSIONS = new ApplicationConversionService();

    static {
        CONVERSIONS.addConverter(new YamlNumbers());
    }

    private final List<Object> records = new ArrayList<>();
    private final Set<Section> inUse;
    private final List<SiteFinding> findings;

    public BoundSettings(ConfigurableEnvironment environment) {
        Binder binder = new Binder(
                ConfigurationPropertySources.get(environment),
                new PropertySourcesPlaceholdersResolver(environment),
                CONVERSIONS);
        inUse = Section.ALL.stream()
                .filter(section -> section.isInUse(binder))
                .collect(toCollection(LinkedHashSet::new));
        findings = new ArrayList<>(UnusedKeys.in(environment, inUse));
        for (Section section : inUse) {
            InvalidValues values = new InvalidValues(binder);
            values.bind(section).ifPresent(records::add);
            findings.addAll(values.findings());
        }
        findings.addAll(new Listeners(binder).check());
        findings.addAll(unsetSecrets(binder));
    }

    /**
     * Spring's binder keeps a placeholder as literal text if its variable is unset. Anybody who has seen the file would
     * then know the secret.
     */
    private static List<SiteFinding> unsetSecrets(Binder binder) {
        return ACCEPTED_SECRETS.stream()
                .filter(name -> binder.bind(name, String.class).orElse("").matches("\\$\\{[^}]*}"))
                .map(name -> SiteFinding.fatal(
                        name,
                        "its variable is not set, so the placeholder would be the secret",
                        "Set the variable, or put the secret into the secrets directory."))
                .toList();
    }

    public List<SiteFinding> findings() {
        return findings;
    }

    /** Returns the records of this type that are valid and in use. */
    public <T> List<T> all(Class<T> type) {
        return records.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** Returns the record of this type, or empty if it is invalid or not in use. */
    public <T> Optional<T> get(Class<T> type) {
        return all(type).stream().findFirst();
    }

    public boolean isInUse(Section section) {
        return inUse.contains(section);
    }
}
