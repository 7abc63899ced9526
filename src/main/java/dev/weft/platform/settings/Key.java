package dev.weft.platform.settings;

import dev.weft.platform.site.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/**
 * The name of a setting, or of a group of settings, that a settings record declares.
 *
 * @param path the parts of the name as the manual writes them, with a wildcard for a list's index or a map's key
 * @param words the same parts without dashes, which is how Spring compares them
 * @param names the words without the wildcards
 */
record Key(Section section, List<String> path, List<String> words, List<String> names, boolean isGroup) {
    private static final String INDEX = "[]";
    private static final String ANY_WORD = "*";
    /** Matches several words, because the key of a map of plain values may contain dots. */
    private static final String ANY_WORDS = "**";

    static final List<Key> ALL = Section.ALL.stream().flatMap(Key::allOf).toList();

    private static Key of(Section section, List<String> path, boolean isGroup) {
        List<String> words = path.stream().map(word -> word.replace("-", "")).toList();
        return new Key(
                section,
                path,
                words,
                words.stream()
                        .filter(word -> Character.isLetter(word.charAt(0)))
                        .toList(),
                isGroup);
    }

    private static Stream<Key> allOf(Section section) {
        List<String> prefix = List.of(section.prefix().split("\\."));
        return Stream.concat(
                IntStream.range(1, prefix.size()).mapToObj(length -> of(section, prefix.subList(0, length), true)),
                below(section, prefix, ResolvableType.forClass(section.type())));
    }

    private static Stream<Key> below(Section section, List<String> path, ResolvableType type) {
        Class<?> raw = type.toClass();
        Stream<Key> children = Stream.empty();
        if (Collection.class.isAssignableFrom(raw)) {
            children = below(section, plus(path, INDEX), type.asCollection().getGeneric());
        } else if (Map.class.isAssignableFrom(raw)) {
            ResolvableType value = type.asMap().getGeneric(1);
            children = below(section, plus(path, holdsGroups(value) ? ANY_WORD : ANY_WORDS), value);
        } else if (isGroup(raw)) {
            children = Stream.of(raw.getRecordComponents())
                    .flatMap(part -> below(
                            section,
                            plus(path, DataObjectPropertyName.toDashedForm(part.getName())),
                            ResolvableType.forType(part.getGenericType())));
        }
        return Stream.concat(Stream.of(of(section, path, isGroup(raw))), children);
    }

    private static boolean holdsGroups(ResolvableType type) {
        return isGroup(type.toClass()) || Stream.of(type.getGenerics()).anyMatch(Key::holdsGroups);
    }

    /**
     * Whether the type is a group of settings. A record that is parsed from text, such as a range or an address, is a
     * single value instead.
     */
    static boolean isGroup(Class<?> type) {
        return Map.class.isAssignableFrom(type)
                || (type.isRecord() && ClassUtils.getStaticMethod(type, "of", String.class) == null);
    }

    private static List<String> plus(List<String> path, String word) {
        return Stream.concat(path.stream(), Stream.of(word)).toList();
    }

    /** Splits a name as the user wrote it into words, in lower case and without dashes. */
    static List<String> wordsOf(String name) {
        ConfigurationPropertyName parsed = ConfigurationPropertyName.adapt(name, '.');
        return IntStream.range(0, parsed.getNumberOfElements())
                .mapToObj(i -> parsed.getElement(i, ConfigurationPropertyName.Form.UNIFORM))
                .toList();
    }

    static List<Key> matching(List<String> written) {
        return ALL.stream().filter(key -> matches(key.words, written)).toList();
    }

    /** Matches an environment variable. Spring also accepts one in which every dash has become an underscore. */
    static List<Key> matchingVariable(List<String> written) {
        return ALL.stream()
                .filter(key -> matches(key.words, written)
                        || matches(
                                key.path.stream()
                                        .flatMap(word -> Stream.of(word.split("-")))
                                        .toList(),
                                written))
                .toList();
    }

    private static boolean matches(List<String> pattern, List<String> written) {
        for (int i = 0; i < Math.min(pattern.size(), written.size()); i++) {
            String word = pattern.get(i);
            if (word.equals(ANY_WORDS)) {
                return true;
            }
            if (!(word.equals(INDEX)
                    ? isIndex(written.get(i))
                    : word.equals(ANY_WORD) || word.equals(written.get(i)))) {
                return false;
            }
        }
        return pattern.size() == written.size();
    }

    private static boolean isIndex(String word) {
        return word.chars().allMatch(Character::isDigit);
    }

    /**
     * Returns the setting that the user most likely meant. It prefers one that was written at the wrong level or cut
     * short, and otherwise takes the closest in spelling.
     */
    static Key nearest(List<String> written) {
        List<String> named = written.stream().filter(word -> !isIndex(word)).toList();
        String text = String.join("", named);
        List<Key> settings = ALL.stream()
                .filter(key ->
                        !key.isGroup && !key.path.get(key.path.size() - 1).equals(INDEX))
                .toList();
        List<Key> likely = settings.stream()
                .filter(key -> (key.names.containsAll(named) && named.contains(key.names.get(key.names.size() - 1)))
                        || String.join("", key.names).startsWith(text))
                .toList();
        return (likely.isEmpty() ? settings : likely)
                .stream()
                        .map(key -> Map.entry(key, Spelling.distance(text, String.join("", key.names()))))
                        .min(Map.Entry.comparingByValue())
                        .orElseThrow()
                        .getKey();
    }

    String asVariable() {
        return String.join("_", words).replace(INDEX, "0").toUpperCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return String.join(".", path).replace("." + INDEX, INDEX).replace(ANY_WORDS, ANY_WORD);
    }
}
