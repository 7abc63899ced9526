package dev.weft.assurance.evidence;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.weft.platform.device.DeviceJson;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes random edits of a controller's records. It knows nothing of their meaning: it walks every field, also inside
 * strings of JSON, and picks each kind of record equally often.
 */
final class RecordEdits {
    enum Kind {
        /** A key that nobody has heard of. */
        ADD_KEY,
        /** A value of the same shape that nothing else uses. */
        CHANGE,
        /** The value that the same field has in another record, which is how two tenants get joined. */
        BORROW,
        REMOVE,
        ADD_LINE,
        ADD_NTP_LINE,
        DROP_LINE,
        ADD_RECORD,
        DROP_RECORD
    }

    /** @param after the record, or null if it is dropped */
    record Edit(
            String key,
            String path,
            Kind kind,
            String old,
            @Nullable ObjectNode after) {
        /** The form that a list of harmless edits is matched against. */
        @Override
        public String toString() {
            return key + " " + path + " " + kind + " " + old.replace('\n', ';');
        }
    }

    /** The one key of an object that stands for a string of JSON. */
    private static final String EMBEDDED = "~";

    private static final Pattern ADDRESS = Pattern.compile("[0-9]+\\.[0-9]+(\\.[0-9]+\\.[0-9]+(/[0-9]+)?)");

    private final Random random;
    private final Map<String, ObjectNode> records = new LinkedHashMap<>();
    private final Map<String, List<String>> keysByKind = new TreeMap<>();
    private final Map<String, Set<JsonNode>> valuesByField = new HashMap<>();
    private final List<String> tables;
    private final Pattern textField;
    private final String ntpLine;

    /**
     * @param kindOf groups the records' keys
     * @param tables the lists to which a record of unknown keys may be added
     * @param textField the names of the fields that hold commands
     */
    RecordEdits(
            long seed,
            Map<String, ObjectNode> held,
            UnaryOperator<String> kindOf,
            List<String> tables,
            String textField,
            String ntpLine) {
        this.random = new Random(seed);
        this.tables = tables;
        this.textField = Pattern.compile(textField);
        this.ntpLine = ntpLine;
        // Names are random, so the order must not depend on them if a seed is to give the same edits again.
        held.entrySet().stream()
                .sorted(Comparator.comparing(row -> row.toString().replaceAll("\\p{XDigit}{8}[\\p{XDigit}-]*", "")))
                .forEach(row -> records.put(row.getKey(), (ObjectNode) unfold(row.getValue())));
        records.forEach((key, value) -> {
            keysByKind
                    .computeIfAbsent(kindOf.apply(key), first -> new ArrayList<>())
                    .add(key);
            pointers(value, JsonPointer.empty())
                    .filter(at -> !at.matches() && !value.at(at).isObject())
                    .forEach(at -> valuesByField
                            .computeIfAbsent(fieldOf(at), first -> new LinkedHashSet<>())
                            .add(value.at(at)));
        });
    }

    Edit next() {
        return Stream.generate(this::attempt)
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow();
    }

    private Optional<Edit> attempt() {
        String key = pick(pick(keysByKind.values()));
        int dice = random.nextInt(100);
        if (dice < 2) {
            ObjectNode added = DeviceJson.object().put(word(), word());
            return Optional.of(new Edit(pick(tables) + "/" + word(), "/", Kind.ADD_RECORD, "", added));
        } else if (dice < 4) {
            return Optional.of(new Edit(key, "/", Kind.DROP_RECORD, "", null));
        }
        ObjectNode edited = records.get(key).deepCopy();
        List<JsonPointer> all = pointers(edited, JsonPointer.empty()).toList();
        List<JsonPointer> candidates = all.stream()
                .filter(at -> dice < 20
                        ? edited.at(at).isObject() && !edited.at(at).has(EMBEDDED)
                        : dice < 35 ? isText(at) : !edited.at(at).isObject())
                .toList();
        if (candidates.isEmpty()) {
            return Optional.empty();
        }
        JsonPointer at = pick(candidates);
        JsonNode old = edited.at(at);
        String shown = old.isObject() ? "" : old.isValueNode() ? old.asText("") : old.toString();
        Kind kind = edit(edited, at);
        return edited.equals(records.get(key))
                ? Optional.empty()
                : Optional.of(
                        new Edit(key, at.matches() ? "/" : at.toString().replace("/~0", ""), kind, shown, (ObjectNode)
                                fold(edited)));
    }

    private Kind edit(ObjectNode edited, JsonPointer at) {
        JsonNode old = edited.at(at);
        if (old instanceof ObjectNode object) {
            object.set(
                    word(),
                    pick(List.of(
                            TextNode.valueOf(word()), TextNode.valueOf(""), BooleanNode.FALSE, IntNode.valueOf(7))));
            return Kind.ADD_KEY;
        }
        Kind kind = pick(
                isText(at)
                        ? List.of(Kind.ADD_LINE, Kind.ADD_LINE, Kind.ADD_NTP_LINE, Kind.DROP_LINE, Kind.BORROW)
                        : List.of(Kind.CHANGE, Kind.CHANGE, Kind.BORROW, Kind.BORROW, Kind.REMOVE));
        JsonNode value =
                switch (kind) {
                    case CHANGE -> fresh(old);
                    case BORROW -> pick(valuesByField.get(fieldOf(at)));
                    case REMOVE -> null;
                    default -> TextNode.valueOf(editText(old.asText(""), kind));
                };
        if (edited.at(at.head()) instanceof ArrayNode array) {
            array.remove(at.last().getMatchingIndex());
            Optional.ofNullable(value).ifPresent(it -> array.insert(at.last().getMatchingIndex(), it));
        } else if (value == null) {
            ((ObjectNode) edited.at(at.head())).remove(fieldOf(at));
        } else {
            ((ObjectNode) edited.at(at.head())).set(fieldOf(at), value);
        }
        return kind;
    }

    private String editText(String text, Kind kind) {
        List<String> lines = new ArrayList<>(text.lines().toList());
        if (kind == Kind.ADD_NTP_LINE) {
            lines.add(ntpLine);
        } else if (kind == Kind.ADD_LINE) {
            lines.add(random.nextInt(lines.size() + 1), pick(List.of("", "  ", "set ")) + word() + " " + word());
        } else if (!lines.isEmpty()) {
            lines.remove(random.nextInt(lines.size()));
        }
        return String.join("\n", lines);
    }

    private JsonNode fresh(JsonNode old) {
        String text = old.asText("");
        Matcher address = ADDRESS.matcher(text);
        if (old instanceof ArrayNode array) {
            return array.deepCopy().add(word());
        } else if (text.matches("true|false")) {
            return old.isBoolean()
                    ? BooleanNode.valueOf(!old.asBoolean())
                    : TextNode.valueOf(Boolean.toString(!old.asBoolean()));
        } else if (text.matches("[0-9]+")) {
            // The demo site uses no VLAN and no VNI of these ranges.
            int number = (text.length() > 4 ? 700_000 : 4000) + random.nextInt(90);
            return old.isNumber() ? IntNode.valueOf(number) : TextNode.valueOf(Integer.toString(number));
        }
        return TextNode.valueOf(address.matches() ? "10.251" + address.group(1) : word());
    }

    private boolean isText(JsonPointer at) {
        return !at.matches() && textField.matcher(fieldOf(at)).matches();
    }

    private static String fieldOf(JsonPointer at) {
        return at.last().mayMatchElement()
                ? fieldOf(at.head()) + "[]"
                : at.last().getMatchingProperty();
    }

    private String word() {
        return "zq" + Integer.toString(random.nextInt(1 << 30), 36);
    }

    private <T> T pick(Collection<T> choices) {
        return List.copyOf(choices).get(random.nextInt(choices.size()));
    }

    private static Stream<JsonPointer> pointers(JsonNode node, JsonPointer at) {
        Stream<JsonPointer> below = node.isArray()
                ? IntStream.range(0, node.size()).boxed().flatMap(i -> pointers(node.get(i), at.appendIndex(i)))
                : node.propertyStream().flatMap(field -> pointers(field.getValue(), at.appendProperty(field.getKey())));
        return Stream.concat(Stream.of(at), below);
    }

    private static JsonNode unfold(JsonNode node) {
        return node.isTextual() && node.asText().startsWith("{\"")
                ? DeviceJson.object().set(EMBEDDED, unfold(DeviceJson.parse(node.asText())))
                : mapChildren(node, RecordEdits::unfold);
    }

    private static JsonNode fold(JsonNode node) {
        return node.has(EMBEDDED)
                ? TextNode.valueOf(fold(node.get(EMBEDDED)).toString())
                : mapChildren(node, RecordEdits::fold);
    }

    private static JsonNode mapChildren(JsonNode node, UnaryOperator<JsonNode> map) {
        if (node.isArray()) {
            return DeviceJson.array().addAll(node.valueStream().map(map).toList());
        }
        ObjectNode copy = DeviceJson.object();
        node.forEachEntry((key, value) -> copy.set(key, map.apply(value)));
        return node.isObject() ? copy : node;
    }
}
