package dev.weft.driver.nvue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * One random edit of a switch's configuration. It is made by walking the configuration, so it does not depend on what the
 * driver looks for.
 *
 * @param path the keys down to the value that was set
 */
record RandomEdit(List<String> path, JsonNode value, boolean replaces) {
    private static final Map<JsonNode, List<List<String>>> PATHS = new HashMap<>();
    private static final List<String> WORDS = List.of(
            "pbr",
            "nat",
            "snippet",
            "port-mirror",
            "sflow",
            "redirect",
            "static",
            "ospf",
            "pim",
            "mlag",
            "vrf",
            "vni",
            "vlan",
            "acl",
            "neighbor",
            "route-import",
            "bridge",
            "bond",
            "member",
            "tunnel",
            "flooding",
            "encap",
            "ignore",
            "apply");
    private static final List<String> TEXTS = List.of(
            "ip route 10.0.0.0/8 eth0 nexthop-vrf mgmt",
            "router bgp 65000\n import vrf default",
            "x description y",
            "ANY:50001",
            "7");

    /** Adds a setting below any object, copies one to another place, or replaces a value. */
    static RandomEdit of(JsonNode config, Random dice) {
        List<List<String>> paths = PATHS.computeIfAbsent(config, RandomEdit::pathsOf);
        List<String> place = pick(paths, dice);
        JsonNode there = at(config, place);
        if (there.isValueNode()) {
            JsonNode next =
                    there.isInt() ? IntNode.valueOf(there.asInt() + 1 + dice.nextInt(3)) : TextNode.valueOf(word(dice));
            return next.asText().equals(there.asText()) ? of(config, dice) : new RandomEdit(place, next, true);
        }
        List<String> other = pick(paths.subList(1, paths.size()), dice);
        boolean copies = dice.nextInt(3) == 0;
        String key = copies ? other.get(other.size() - 1) : word(dice);
        return there.has(key)
                ? of(config, dice)
                : new RandomEdit(below(place, key), copies ? at(config, other).deepCopy() : content(dice), false);
    }

    private static JsonNode content(Random dice) {
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        return switch (dice.nextInt(4)) {
            case 0 -> TextNode.valueOf(pick(TEXTS, dice));
            case 1 -> IntNode.valueOf(2 + dice.nextInt(4000));
            case 2 -> object.put("state", "enabled");
            default -> object.set(word(dice), content(dice));
        };
    }

    private static String word(Random dice) {
        return dice.nextBoolean() ? pick(WORDS, dice) : "x" + Integer.toString(dice.nextInt(1 << 20), 36);
    }

    private static List<List<String>> pathsOf(JsonNode config) {
        List<List<String>> paths = new ArrayList<>();
        walk(config, List.of(), paths);
        return paths;
    }

    private static void walk(JsonNode node, List<String> path, List<List<String>> paths) {
        paths.add(path);
        // Names are random, so the order must not depend on them if a seed is to give the same edits again.
        node.propertyStream()
                .sorted(Comparator.comparing(child -> child.toString().replaceAll("\\p{XDigit}{12}", "")))
                .forEach(child -> walk(child.getValue(), below(path, child.getKey()), paths));
    }

    private static List<String> below(List<String> path, String key) {
        return Stream.concat(path.stream(), Stream.of(key)).toList();
    }

    private static JsonNode at(JsonNode config, List<String> path) {
        JsonNode node = config;
        for (String key : path) {
            node = node.path(key);
        }
        return node;
    }

    static <T> T pick(List<T> choices, Random dice) {
        return choices.get(dice.nextInt(choices.size()));
    }

    ObjectNode applyTo(JsonNode config) {
        ObjectNode edited = config.deepCopy();
        ObjectNode parent = edited;
        for (String key : path.subList(0, path.size() - 1)) {
            parent = parent.withObjectProperty(key);
        }
        parent.set(path.get(path.size() - 1), value);
        return edited;
    }

    @Override
    public String toString() {
        return String.join(" ", path) + " = " + value;
    }
}
