package dev.weft.fabric.ndfc;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.weft.device.DeviceUnavailable;
import java.util.List;

/** NDFC's JSON is loose: numbers arrive as strings, objects as strings of JSON, and nothing as "None". */
final class NdfcJson {

    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private NdfcJson() {}

    static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    static ArrayNode array() {
        return MAPPER.createArrayNode();
    }

    /** A body that is not JSON, as errors often are, becomes a text node. */
    static JsonNode parse(String body) {
        try {
            return MAPPER.readTree(body);
        } catch (JsonProcessingException notJson) {
            return TextNode.valueOf(body);
        }
    }

    static String text(JsonNode parent, String field) {
        String text = parent.path(field).asText("");
        return text.equals("None") || text.equals("null") ? "" : text;
    }

    static String present(JsonNode parent, String field) {
        String text = text(parent, field);
        if (text.isBlank()) {
            throw malformed(field + " is missing");
        }
        return text.strip();
    }

    static int number(JsonNode parent, String field) {
        try {
            return Integer.parseInt(present(parent, field));
        } catch (NumberFormatException e) {
            throw malformed(field + " is not a number");
        }
    }

    /** The object that a field holds as a string of JSON; an empty one if the field is blank. */
    static ObjectNode embedded(JsonNode parent, String field) {
        if (parent.path(field) instanceof ObjectNode plain) {
            return plain;
        }
        String text = text(parent, field);
        if (text.isBlank()) {
            return object();
        }
        if (parse(text) instanceof ObjectNode inner) {
            return inner;
        }
        throw malformed(field + " does not hold a JSON object");
    }

    static List<JsonNode> list(JsonNode node, String what) {
        if (!node.isArray()) {
            throw malformed(what + " is not a list");
        }
        return node.valueStream().toList();
    }

    static DeviceUnavailable malformed(String cause) {
        return new DeviceUnavailable("NDFC's reply cannot be read: " + cause);
    }
}
