package dev.weft.platform.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a device's JSON. A reply with an unexpected shape throws {@link DeviceUnavailable}, and is never treated as an
 * empty answer.
 */
public final class DeviceJson {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final okhttp3.MediaType TYPE = okhttp3.MediaType.get("application/json");

    private final String device;

    /** @param device the device's name in error messages */
    public DeviceJson(String device) {
        this.device = device;
    }

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    public static ArrayNode array() {
        return MAPPER.createArrayNode();
    }

    public static okhttp3.@Nullable RequestBody body(@Nullable JsonNode json) {
        return json == null ? null : okhttp3.RequestBody.create(json.toString().getBytes(UTF_8), TYPE);
    }

    /** A body that is not JSON, as errors often are, becomes a text node. */
    public static JsonNode parse(String body) {
        try {
            return MAPPER.readTree(body);
        } catch (JsonProcessingException notJson) {
            return TextNode.valueOf(body);
        }
    }

    public String present(JsonNode parent, String field) {
        String text = parent.path(field).asText("").strip();
        if (text.isEmpty()) {
            throw malformed(field + " is missing");
        }
        return text;
    }

    public List<JsonNode> list(JsonNode node, String what) {
        if (!node.isArray()) {
            throw malformed(what + " is not a list");
        }
        return node.valueStream().toList();
    }

    /** Runs code that parses a reply, and reports any invalid value as a malformed reply from the device. */
    public <T> T checked(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException nonsense) {
            throw malformed(String.valueOf(nonsense.getMessage()));
        }
    }

    public DeviceUnavailable malformed(String cause) {
        return new DeviceUnavailable(device + "'s reply cannot be read: " + cause);
    }
}
