package dev.weft.server.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.weft.platform.site.SiteFinding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Misspells, misplaces and gives a bad value to each key of each example site. {@code -Dmutation.seed=N} chooses other
 * typos and places.
 */
class SiteMutationLab {
    private final Random random = new Random(Long.getLong("mutation.seed", 1));

    /** Changes one key in a copy of the file, and returns the name that the error message must contain. */
    private interface Mutation {
        String apply(ObjectNode file, JsonPointer key, ObjectNode parent, String name);
    }

    @ParameterizedTest
    @EnumSource
    void everyMisspeltKeyIsRefusedByName(ExampleSite site) throws IOException {
        assertEachIsRefused(site, (file, key, parent, name) -> {
            String slip = misspell(name);
            parent.set(slip, parent.remove(name));
            return slip;
        });
    }

    @ParameterizedTest
    @EnumSource
    void everyMisplacedKeyIsRefusedByName(ExampleSite site) throws IOException {
        assertEachIsRefused(site, (file, key, parent, name) -> {
            JsonNode value = parent.remove(name);
            List<ObjectNode> places = new ArrayList<>();
            for (JsonPointer above = key.head().head(); above != null; above = above.head()) {
                if (file.at(above) instanceof ObjectNode outer) {
                    places.add(outer);
                }
            }
            parent.valueStream().filter(JsonNode::isObject).forEach(sibling -> places.add((ObjectNode) sibling));
            places.removeIf(place -> place.has(name));
            (places.isEmpty() ? file.putObject("server") : places.get(random.nextInt(places.size()))).set(name, value);
            return name;
        });
    }

    @ParameterizedTest
    @EnumSource
    void everyValueOutOfRangeIsRefusedByName(ExampleSite site) throws IOException {
        assertEachIsRefused(site, (file, key, parent, name) -> {
            parent.set(name, spoil(parent.get(name)));
            return name;
        });
    }

    private void assertEachIsRefused(ExampleSite site, Mutation mutation) throws IOException {
        ObjectNode example = (ObjectNode) new YAMLMapper().readTree(site.text());
        assertThat(site.refusals(example.toString(), Map.of())).isEmpty();
        List<JsonPointer> keys = keysOf(example, JsonPointer.empty()).toList();
        assertThat(keys).hasSizeGreaterThan(60);

        Map<String, List<SiteFinding>> missed = new TreeMap<>();
        for (JsonPointer key : keys) {
            ObjectNode file = example.deepCopy();
            String name = mutation.apply(
                    file, key, (ObjectNode) file.at(key.head()), key.last().getMatchingProperty());
            Pattern word = Pattern.compile("(^|[ .])" + name + "([ .:,\\[]|$)");
            List<SiteFinding> refusals = site.refusals(file.toString(), Map.of());
            if (refusals.stream()
                    .noneMatch(finding -> word.matcher(finding.subject() + " " + finding.problem())
                            .find())) {
                missed.put(key + " as " + name, refusals);
            }
        }
        assertThat(missed).isEmpty();
    }

    private static Stream<JsonPointer> keysOf(JsonNode node, JsonPointer at) {
        return node.isArray()
                ? IntStream.range(0, node.size()).boxed().flatMap(i -> keysOf(node.get(i), at.appendIndex(i)))
                : node.propertyStream()
                        .flatMap(entry -> Stream.concat(
                                Stream.of(at.appendProperty(entry.getKey())),
                                keysOf(entry.getValue(), at.appendProperty(entry.getKey()))));
    }

    /** Drops, doubles or moves a letter. Spring ignores dashes, so changing one would not be a typo. */
    private String misspell(String name) {
        int at = random.nextInt(name.length() - 1);
        StringBuilder slip = new StringBuilder(name);
        switch (random.nextInt(3)) {
            case 0 -> slip.deleteCharAt(at);
            case 1 -> slip.insert(at, name.charAt(at));
            default -> slip.deleteCharAt(at).insert(at + 1, name.charAt(at));
        }
        return slip.toString().replace("-", "").equals(name.replace("-", "")) ? misspell(name) : slip.toString();
    }

    /**
     * Returns an out-of-range value. Free text and groups of settings have no range, so they get a value of the wrong
     * type.
     */
    private JsonNode spoil(JsonNode value) {
        JsonNodeFactory json = JsonNodeFactory.instance;
        if (value instanceof ArrayNode list) {
            int at = random.nextInt(list.size());
            list.set(at, spoil(list.get(at)));
            return list;
        }
        if (value.isObject()) {
            return json.textNode("on");
        }
        if (value.isNumber()) {
            return json.numberNode(List.of(0L, -1L, 99_999_999_999L).get(random.nextInt(3)));
        }
        String text = value.asText();
        return Stream.of(
                        Map.entry("([0-9]+)-[0-9]+", "$1-99999999"),
                        Map.entry("(0x[0-9a-f]+-)?0x[0-9a-f]+", "$10x1ffff"),
                        Map.entry("([0-9.]+)/[0-9]+", "$1/33"),
                        Map.entry("([0-9]+\\.[0-9]+\\.[0-9]+)\\.[0-9]+", "$1.256"),
                        Map.entry("https://([^:]*).*", "$1"),
                        Map.entry("0{64}", "00"),
                        Map.entry("tcp|udp|ndfc|nvue|apstra", "other"))
                .filter(form -> text.matches(form.getKey()))
                .<JsonNode>map(form -> json.textNode(text.replaceFirst(form.getKey(), form.getValue())))
                .findFirst()
                .orElse(json.objectNode().put("a", text));
    }
}
