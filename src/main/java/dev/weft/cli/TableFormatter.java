package dev.weft.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Formats JSON replies as tables for people to read. */
final class TableFormatter {
    private static final Pattern TIME = Pattern.compile("([0-9-]{10}T[0-9:]{8})\\.[0-9]+Z");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}&&[^\\n]]");

    private TableFormatter() {}

    /** Replaces control characters, so that text written by someone else cannot control the terminal. */
    static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll("?");
    }

    /** @param columns paths with dots between nested names. A path that meets a list continues in each of its items */
    static String ofList(List<JsonNode> items, List<String> columns) {
        Stream<List<String>> head = Stream.of(columns.stream()
                .map(column ->
                        column.replaceAll("[A-Z]", " $0").replace('.', ' ').toUpperCase(Locale.ROOT))
                .toList());
        return aligned(Stream.concat(
                        head,
                        items.stream()
                                .map(item -> columns.stream()
                                        .map(column -> cell(item, column))
                                        .toList()))
                .toList());
    }

    /** Lists the object's values, one a line, followed by a table for each of its lists of objects. */
    static String ofObject(JsonNode object) {
        List<List<String>> values = new ArrayList<>();
        StringBuilder lists = new StringBuilder();
        flatten("", object, (name, value) -> {
            if (value.path(0).isObject()) {
                Set<String> columns = new LinkedHashSet<>();
                value.forEach(item -> item.fieldNames().forEachRemaining(columns::add));
                lists.append('\n')
                        .append(name)
                        .append(":\n")
                        .append(ofList(value.valueStream().toList(), List.copyOf(columns)));
            } else if (!text(value).isEmpty()) {
                values.add(List.of(name, text(value)));
            }
        });
        return aligned(values) + lists;
    }

    private static void flatten(String prefix, JsonNode object, BiConsumer<String, JsonNode> each) {
        object.forEachEntry((name, value) -> {
            if (value.isObject()) {
                flatten(printable(prefix + name + "."), value, each);
            } else {
                each.accept(printable(prefix + name), value);
            }
        });
    }

    private static String cell(JsonNode item, String column) {
        Stream<JsonNode> found = Stream.of(item);
        for (String step : Pattern.compile("\\.").split(column, -1)) {
            found = found.flatMap(node -> node.isArray() ? node.valueStream() : Stream.of(node))
                    .map(node -> node.path(step));
        }
        String text = found.map(TableFormatter::text).collect(joining(", "));
        return text.isEmpty() ? "-" : text;
    }

    private static String text(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(TableFormatter::text).collect(joining(", "));
        }
        if (value.size() == 2 && value.has("device") && value.has("port")) {
            return text(value.get("device")) + ":" + text(value.get("port"));
        }
        return value.isObject()
                ? value.propertyStream()
                        .map(field -> printable(field.getKey()) + "=" + text(field.getValue()))
                        .collect(joining(" "))
                : printable(TIME.matcher(value.asText()).replaceFirst("$1Z").replace('\n', ' '));
    }

    private static String aligned(List<List<String>> rows) {
        int[] widths = IntStream.range(0, rows.isEmpty() ? 0 : rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                                .mapToObj(i -> row.get(i)
                                        + " ".repeat(widths[i] - row.get(i).length()))
                                .collect(joining("  "))
                                .stripTrailing()
                        + "\n")
                .collect(joining());
    }
}
