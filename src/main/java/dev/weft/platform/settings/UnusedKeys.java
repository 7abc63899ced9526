package dev.weft.platform.settings;

import dev.weft.platform.site.SiteFinding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.boot.env.OriginTrackedMapPropertySource;
import org.springframework.boot.origin.OriginLookup;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Finds the keys that look like Weft's settings but that nothing would read, such as misspelt ones. */
final class UnusedKeys {
    private static final String ROOT = "weft";

    /** The other top-level keys that a settings file may have: the libraries' settings, and x-… for YAML anchors. */
    private static final Pattern OTHER_ROOTS = Pattern.compile(
            "(spring|server|management|logging|camunda|springdoc|sandbox|info|debug|trace|x-[^.]*)([.\\[].*)?");

    private final List<EnumerablePropertySource<?>> sources = new ArrayList<>();
    private final Set<Section> inUse;
    private final List<SiteFinding> findings = new ArrayList<>();
    private final Map<Section, List<String>> idle = new LinkedHashMap<>();

    private UnusedKeys(ConfigurableEnvironment environment, Set<Section> inUse) {
        this.inUse = inUse;
        for (PropertySource<?> source : environment.getPropertySources()) {
            if (source instanceof EnumerablePropertySource<?> listed) {
                sources.add(listed);
            }
        }
    }

    static List<SiteFinding> in(ConfigurableEnvironment environment, Set<Section> inUse) {
        return new UnusedKeys(environment, inUse).find();
    }

    private List<SiteFinding> find() {
        for (EnumerablePropertySource<?> source : sources) {
            for (String name : source.getPropertyNames()) {
                if (source instanceof SystemEnvironmentPropertySource) {
                    checkVariable(source, name);
                } else {
                    checkKey(source, name);
                }
            }
        }
        idle.forEach((section, names) -> findings.add(SiteFinding.fatal(
                String.join(", ", names.subList(0, Math.min(names.size(), 5)))
                        + (names.size() > 5 ? " and the rest" : ""),
                "nothing reads this unless " + section.requirement(),
                "Remove it, or see that " + section.requirement() + ".")));
        return findings;
    }

    private void checkVariable(PropertySource<?> source, String name) {
        List<String> words = Key.wordsOf(name.replace('_', '.'));
        if (words.isEmpty() || !words.get(0).equals(ROOT)) {
            return;
        }
        List<Key> keys = Key.matchingVariable(words).stream()
                .filter(key -> !key.isGroup())
                .toList();
        if (!keys.isEmpty()) {
            noteIfIdle(name, keys);
        } else if (Variables.isMeantAsSetting(name, String.valueOf(source.getProperty(name)), words)
                && !isQuoted(name)) {
            findings.add(SiteFinding.fatal(
                    name,
                    "there is no such setting (in the environment)",
                    "Unset it, or write " + Key.nearest(words).asVariable() + " if you meant that."));
        }
    }

    /** Whether a settings file takes a value from this variable. */
    private boolean isQuoted(String variable) {
        Pattern placeholder = Pattern.compile("\\$\\{" + Pattern.quote(variable) + "[:}]");
        return sources.stream()
                .filter(OriginTrackedMapPropertySource.class::isInstance)
                .flatMap(file -> Stream.of(file.getPropertyNames()).map(name -> String.valueOf(file.getProperty(name))))
                .anyMatch(value -> placeholder.matcher(value).find());
    }

    private void checkKey(PropertySource<?> source, String name) {
        List<String> words = Key.wordsOf(name);
        if (words.isEmpty() || !words.get(0).equals(ROOT)) {
            boolean foreign = source instanceof OriginTrackedMapPropertySource
                    && !OTHER_ROOTS.matcher(name).matches();
            if (foreign || isMisplaced(words)) {
                reportUnknown(source, name, words);
            }
            return;
        }
        List<Key> keys = Key.matching(words);
        if (keys.isEmpty()) {
            reportUnknown(source, name, words);
        } else if (!keys.get(0).isGroup()) {
            noteIfIdle(name, keys);
        } else if (!String.valueOf(source.getProperty(name)).isEmpty()) {
            findings.add(SiteFinding.fatal(
                    name,
                    "this is a group of settings, and takes no value (" + placeOf(source, name) + ")",
                    "Write its settings below it, each as name: value."));
        }
    }

    /**
     * Whether the key would be a setting with "weft" added before it or replacing its first words, or with dots in
     * place of its underscores.
     */
    private static boolean isMisplaced(List<String> words) {
        if (words.size() == 1 && words.get(0).startsWith(ROOT)) {
            return Key.ALL.stream().anyMatch(key -> String.join("", key.words()).equals(words.get(0)));
        }
        return IntStream.range(0, words.size() - 1)
                .mapToObj(from -> Stream.concat(Stream.of(ROOT), words.stream().skip(from))
                        .toList())
                .anyMatch(moved -> Key.matching(moved).stream().anyMatch(key -> !key.isGroup()));
    }

    private void noteIfIdle(String name, List<Key> keys) {
        if (keys.stream().map(Key::section).noneMatch(inUse::contains)) {
            idle.computeIfAbsent(keys.get(0).section(), section -> new ArrayList<>())
                    .add(name);
        }
    }

    private void reportUnknown(PropertySource<?> source, String name, List<String> words) {
        // Without a space after its colon, a value becomes part of the key, and it may be a password.
        String shown = name.replaceFirst("(?s)([:= ]).+", "$1...");
        findings.add(SiteFinding.fatal(
                shown,
                "there is no such setting (" + placeOf(source, name) + ")",
                "Remove it, or write " + Key.nearest(words) + " if you meant that."));
    }

    private static String placeOf(PropertySource<?> source, String name) {
        return Origins.describe(OriginLookup.getOrigin(source, name))
                .orElse(
                        source.getName().equals(StandardEnvironment.SYSTEM_PROPERTIES_PROPERTY_SOURCE_NAME)
                                ? "a system property"
                                : source.getName());
    }
}
