package dev.weft.driver.ndfc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.net.VlanId;
import java.util.List;
import java.util.Optional;

/**
 * Reads NDFC's loosely typed JSON, in which numbers arrive as strings, objects as strings of JSON, and null as "None".
 */
final class NdfcJson {

    private static final DeviceJson JSON = new DeviceJson("NDFC");

    private NdfcJson() {}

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

    /** A flag may be a boolean, or a string such as "True". */
    static boolean isTrue(JsonNode parent, String field) {
        return text(parent, field).strip().equalsIgnoreCase("true");
    }

    /** NDFC spells the lack of a VLAN as a blank, a zero or a negative number. */
    static Optional<VlanId> vlan(JsonNode parent, String field) {
        return Optional.of(field)
                .filter(any -> !text(parent, field).strip().matches("|0|-[0-9]+"))
                .map(any -> new VlanId(number(parent, field)));
    }

    /** The object that a field holds as a string of JSON; an empty one if the field is blank. */
    static ObjectNode embedded(JsonNode parent, String field) {
        if (parent.path(field) instanceof ObjectNode plain) {
            return plain;
        }
        String text = text(parent, field);
        if (text.isBlank()) {
            return DeviceJson.object();
        }
        if (DeviceJson.parse(text) instanceof ObjectNode inner) {
            return inner;
        }
        throw malformed(field + " does not hold a JSON object");
    }

    static List<JsonNode> list(JsonNode node, String what) {
        return JSON.list(node, what);
    }

    static DeviceUnavailable malformed(String cause) {
        return JSON.malformed(cause);
    }
}
