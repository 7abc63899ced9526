package dev.weft.server;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Describes the values that a type accepts, for use in an error message. */
final class ExpectedFormat {

    private ExpectedFormat() {}

    static String of(@Nullable Class<?> type) {
        if (type == null) {
            return "valid here";
        }
        if (type.isEnum()) {
            return "one of "
                    + Arrays.stream(type.getEnumConstants())
                            .map(String::valueOf)
                            .collect(joining(", "));
        }
        if (Collection.class.isAssignableFrom(type)) {
            return "a list";
        }
        return switch (type.getSimpleName()) {
            case "String" -> "a string";
            case "Integer" -> "a whole number up to " + Integer.MAX_VALUE;
            case "Boolean" -> "true or false";
            case "UUID" -> "an ID";
            case "Instant" -> "a time in the years 1 to 9999, written as 2027-01-31T18:00:00Z";
            default -> "an object";
        };
    }
}
