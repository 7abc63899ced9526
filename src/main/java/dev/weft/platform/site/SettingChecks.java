package dev.weft.platform.site;

import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Range;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks on configured values, worded for the person who wrote the file. */
public final class SettingChecks {

    private SettingChecks() {}

    /** Runs every check, and throws the first failure with the others as its suppressed exceptions. */
    public static void all(Runnable... checks) {
        InvalidValue first = null;
        for (Runnable check : checks) {
            try {
                check.run();
            } catch (InvalidValue invalid) {
                if (first == null) {
                    first = invalid;
                } else {
                    first.addSuppressed(invalid);
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }

    public static void required(@Nullable Object value, String name) {
        if (value == null || value.toString().isBlank() || (value instanceof List<?> list && list.isEmpty())) {
            throw new InvalidValue(name + " is missing");
        }
    }

    static void within(Range range, String name, long min, long max) {
        required(range, name);
        if (range.first() < min || range.last() > max) {
            throw new InvalidValue(name + " " + range + " is outside " + min + "-" + max);
        }
    }

    public static void distinct(Stream<String> names, String what) {
        Set<String> seen = new HashSet<>();
        names.filter(name -> !seen.add(name)).findFirst().ifPresent(name -> {
            throw new InvalidValue(what + " " + name + " is declared twice");
        });
    }
}
