package dev.weft.platform.device;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Writes a device's configuration as sorted lines, one for each setting, such as {@code interface swp1 link mtu 9216}.
 * Lines can be subtracted, matched, hashed and shown to a person.
 */
public final class ConfigLines {
    private static final Pattern PLAIN = Pattern.compile("[\\w.:/@%+*=,~-]+");

    private ConfigLines() {}

    /** An array's elements are numbered, so their order counts. An empty object or array ends its line. */
    public static List<String> of(JsonNode settings) {
        return without(settings, MissingNode.getInstance());
    }

    /** Returns the lines of {@code settings} that {@code explained} does not have. An empty object is explained by any object. */
    public static List<String> without(JsonNode settings, JsonNode explained) {
        List<String> lines = new ArrayList<>();
        collect("", settings, explained, lines);
        return lines.stream().filter(not(String::isEmpty)).sorted().toList();
    }

    private static void collect(String path, JsonNode node, JsonNode explained, List<String> lines) {
        if (node.isValueNode()) {
            if (!explained.isValueNode() || !explained.asText().equals(node.asText())) {
                lines.add(extend(path, node.asText()));
            }
        } else if (node.isEmpty()) {
            if (!explained.isContainerNode()) {
                lines.add(path);
            }
        } else if (node.isArray()) {
            for (int index = 0; index < node.size(); index++) {
                collect(extend(path, Integer.toString(index)), node.get(index), explained.path(index), lines);
            }
        } else {
            node.forEachEntry((key, value) -> collect(extend(path, key), value, explained.path(key), lines));
        }
    }

    /** Quotes a word that is not plain, so that no text can pass for another path. */
    private static String extend(String path, String word) {
        String written =
                PLAIN.matcher(word).matches() ? word : TextNode.valueOf(word).toString();
        return path.isEmpty() ? written : path + " " + written;
    }
}
