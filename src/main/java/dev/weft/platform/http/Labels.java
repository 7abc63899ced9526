package dev.weft.platform.http;

import static dev.weft.platform.net.InvalidValue.required;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.weft.platform.net.InvalidValue;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A client's own key-value notes on a resource. Weft stores them and sends them to no device. */
public record Labels(@JsonValue Map<String, String> values) {

    public static final Labels NONE = new Labels(Map.of());

    private static final int MAX_LABELS = 64;
    private static final int MAX_VALUE_LENGTH = 255;
    private static final Pattern KEY = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._/:-]{0,127}");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Labels {
        if (values.size() > MAX_LABELS) {
            throw new InvalidValue(values.size() + " labels are too many; the limit is " + MAX_LABELS);
        }
        values.forEach(Labels::check);
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    public static Labels orNone(@Nullable Labels labels) {
        return labels == null ? NONE : labels;
    }

    private static void check(String key, @Nullable String value) {
        if (!KEY.matcher(key).matches()) {
            throw new InvalidValue(
                    InvalidValue.quote(key) + " is not a valid label key; use up to 128 letters, digits and ._/:-");
        }
        if (required(value, key).length() > MAX_VALUE_LENGTH) {
            throw new InvalidValue(key, "a label's value is at most " + MAX_VALUE_LENGTH + " characters");
        }
    }
}
