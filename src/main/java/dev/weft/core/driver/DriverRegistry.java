package dev.weft.core.driver;

import dev.weft.platform.settings.BoundSettings;
import dev.weft.platform.settings.Section;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lists the drivers on the class path. It needs no running server, so the checks before a start can use it. */
public final class DriverRegistry {

    /** @param settings the record that its settings are bound to */
    public record Entry(String name, String target, Section settings) {}

    private static final List<Entry> ALL = Section.ALL.stream()
            .flatMap(section -> Stream.ofNullable(section.type().getAnnotation(Driver.class))
                    .map(driver -> new Entry(driver.name(), driver.target(), section)))
            .sorted(Comparator.comparing(Entry::name))
            .toList();

    private DriverRegistry() {}

    /** The names of the drivers that a site can choose for this target. */
    public static List<String> namesFor(String target) {
        return availableFor(target).stream().map(Entry::name).toList();
    }

    public static List<Entry> availableFor(String target) {
        return ALL.stream().filter(entry -> entry.target().equals(target)).toList();
    }

    /** The drivers that these settings select, whether or not their own settings are valid. */
    public static List<Entry> inUse(BoundSettings settings) {
        return ALL.stream().filter(entry -> settings.isInUse(entry.settings())).toList();
    }

    public static Optional<Entry> inUse(BoundSettings settings, String target) {
        return inUse(settings).stream()
                .filter(entry -> entry.target().equals(target))
                .findFirst();
    }
}
