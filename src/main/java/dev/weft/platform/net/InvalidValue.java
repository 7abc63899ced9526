package dev.weft.platform.net;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Thrown when a value is not valid. The message says what is wrong with it and what to write instead. */
public class InvalidValue extends IllegalArgumentException {
    private static final int LONGEST_REASON = 500;

    private final @Nullable String field;

    public InvalidValue(String message) {
        this(null, message);
    }

    /** @param field the field that is wrong, when the value has several */
    public InvalidValue(@Nullable String field, String message) {
        super(message);
        this.field = field;
    }

    public static <T> T required(@Nullable T value, String field) {
        if (value == null) {
            throw new InvalidValue(field, "a value is required");
        }
        return value;
    }

    /** Checks that an optional value is in the range. Null is accepted. */
    public static void checkBetween(@Nullable Integer value, String field, int min, int max) {
        if (value != null) {
            checkRange(field, "", value, min, max);
        }
    }

    /** Builds a part of a larger value, and reports any {@code InvalidValue} as an error in this field. */
    public static <T> T inField(String field, Supplier<T> part) {
        try {
            return part.get();
        } catch (InvalidValue invalid) {
            throw new InvalidValue(field, String.valueOf(invalid.getMessage()));
        }
    }

    /** Quotes input for a message, cut short so that it cannot flood a reply or a log. */
    public static String quote(String input) {
        String shown = input.length() > 70 ? input.substring(0, 70) + "..." : input;
        return '"' + shown.replaceAll("[\\p{Cntrl}\\p{Cs}]", "?") + '"';
    }

    /** For a value type, which does not know the field that it is read from. */
    static void checkRange(String what, long value, long min, long max) {
        checkRange(null, what + " ", value, min, max);
    }

    private static void checkRange(@Nullable String field, String prefix, long value, long min, long max) {
        if (value < min || value > max) {
            throw new InvalidValue(field, prefix + value + " is outside " + min + "-" + max);
        }
    }

    public @Nullable String field() {
        return field;
    }

    /** Checks the field {@code reason}, in which a person explains a decision for the audit trail. */
    public static void requireReason(@Nullable String reason) {
        String text = required(reason, "reason");
        if (text.isBlank() || text.length() > LONGEST_REASON || text.chars().anyMatch(Character::isISOControl)) {
            throw new InvalidValue("reason", "a reason is one line of 1 to " + LONGEST_REASON + " characters");
        }
    }
}
