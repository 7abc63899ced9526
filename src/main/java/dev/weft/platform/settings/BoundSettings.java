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

/** The settings records of one environment, and everything that is wrong with its keys and its values. */
public final class BoundSettings {
    /** The secrets by which others sign in to Weft. */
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

    /** The binder leaves a placeholder as it is if its variable is unset, and anybody who has seen the file knows that text. */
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

    /** The valid records that are in use. */
    public <T> List<T> all(Class<T> type) {
        return records.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** Empty if it is invalid, or not in use. */
    public <T> Optional<T> get(Class<T> type) {
        return all(type).stream().findFirst();
    }

    /** Whether the site has what this prefix configures, be its settings valid or not. */
    public boolean has(String prefix) {
        return inUse.stream().anyMatch(section -> section.prefix().equals(prefix));
    }

    public boolean isInUse(Section section) {
        return inUse.contains(section);
    }
}
