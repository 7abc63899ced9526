package dev.weft.platform.device;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The keys of one kind of vendor object that need no review, each with the values for which that holds. A blank value
 * of a listed key leaves the vendor's default in place. A key that is not listed needs review, whatever its value.
 */
public final class KnownSettings {
    private static final Pattern ANY = Pattern.compile(".*", Pattern.DOTALL);

    private final Map<String, Pattern> byKey = new HashMap<>();
    private final Map<Pattern, Pattern> byFamily = new LinkedHashMap<>();

    /**
     * @param table entries apart by white space. {@code key} allows any value, and {@code key=regex} those that match,
     *     in either case. An asterisk in a key stands for any text
     */
    public KnownSettings(String table) {
        for (String entry : table.strip().split("\\s+", -1)) {
            String[] keyAndValue = entry.split("=", 2);
            Pattern values = keyAndValue.length == 1 ? ANY : Pattern.compile(keyAndValue[1], Pattern.CASE_INSENSITIVE);
            if (keyAndValue[0].contains("*")) {
                byFamily.put(Pattern.compile(keyAndValue[0].replace("*", ".*")), values);
            } else {
                byKey.put(keyAndValue[0], values);
            }
        }
    }

    /** Returns a copy of the object with only the settings that need review. */
    public ObjectNode unknownIn(JsonNode object) {
        ObjectNode unknown = DeviceJson.object();
        if (!object.isObject() && !isBlank(object)) {
            unknown.set("value", object);
        }
        object.forEachEntry((key, value) -> {
            if (!isKnown(key, value)) {
                unknown.set(key, value);
            }
        });
        return unknown;
    }

    /** Returns those settings as {@link ConfigLines}, each after the prefix. */
    public List<String> lines(String prefix, JsonNode object) {
        return ConfigLines.of(unknownIn(object)).stream()
                .map(line -> prefix + line)
                .toList();
    }

    private boolean isKnown(String key, JsonNode value) {
        Pattern values = byKey.get(key);
        return values != null
                ? allows(values, value)
                : byFamily.entrySet().stream()
                        .anyMatch(family -> family.getKey().matcher(key).matches() && allows(family.getValue(), value));
    }

    private static boolean allows(Pattern values, JsonNode value) {
        return values.equals(ANY)
                || isBlank(value)
                || (value.isValueNode() && values.matcher(value.asText()).matches());
    }

    private static boolean isBlank(JsonNode value) {
        return value.isContainerNode() ? value.isEmpty() : value.asText("").isBlank();
    }
}
