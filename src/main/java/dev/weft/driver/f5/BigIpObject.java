package dev.weft.driver.f5;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.weft.platform.device.DeviceJson;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A configuration object of the BIG-IP, either desired or read from the device.
 *
 * @param collection the path of its collection below {@code /mgmt/tm}
 */
record BigIpObject(ObjectKind kind, String collection, JsonNode body) {
    static final String COMMON = "Common";

    private static final Pattern OWNER =
            Pattern.compile("/(?:~Common~|~|(?<=^auth/partition/))(weft_[0-9a-f]{12})(?:[_~/]|$)");
    private static final Pattern MENTION = Pattern.compile("%[0-9]+|/Common/[\\w.-]+");

    /** The fields that decide which connections a firewall or NAT rule matches, and what it does with them. */
    static final List<String> RULE_FIELDS = List.of(
            "name",
            "status",
            "schedule",
            "action",
            "ipProtocol",
            "icmp",
            "source",
            "destination",
            "ruleList",
            "irule",
            "virtualServer",
            "translation");

    BigIpObject(ObjectKind kind, JsonNode body) {
        this(kind, kind.collection(), body);
    }

    static BigIpObject interfaceOf(BigIpObject vlan, JsonNode body) {
        return new BigIpObject(ObjectKind.INTERFACE, vlan.path() + "/" + ObjectKind.INTERFACE.collection(), body);
    }

    static ObjectNode named(String partition, String name) {
        return DeviceJson.object().put("name", name).put("partition", partition);
    }

    /** The name by which other objects refer to this one, such as {@code /Common/external}. */
    String fullPath() {
        return fullPathOf(body);
    }

    static String fullPathOf(JsonNode body) {
        String name = F5Client.JSON.present(body, "name");
        if (!body.has("partition")) {
            return name;
        }
        String folder = body.has("subPath") ? body.path("subPath").asText() + "/" : "";
        return "/" + body.path("partition").asText() + "/" + folder + name;
    }

    String path() {
        return collection + "/" + fullPath().replace('/', '~');
    }

    /** The name of the VPC's policy that this object belongs to, or an empty string if the object is not Weft's. */
    String owner() {
        Matcher owner = OWNER.matcher(path());
        return owner.find() ? owner.group(1) : "";
    }

    /** Whether the object is in {@code /Common}, where Weft writes it directly. AS3 writes all the others. */
    boolean isInCommon() {
        return path().contains("/~" + COMMON + "~");
    }

    /** The route domains, as {@code %101}, and the objects in {@code /Common} that its fields name. */
    Stream<String> mentions() {
        Stream<String> texts = kind == ObjectKind.PARTITION
                ? Stream.of("%" + value("defaultRouteDomain").asInt())
                : kind.fields().stream().map(field -> value(field).toString());
        return texts.flatMap(text -> MENTION.matcher(text).results().map(MatchResult::group));
    }

    /** Returns the fields, of those that matter for this kind, in which the other object differs. */
    List<String> differingFields(BigIpObject other) {
        return kind.fields().stream()
                .filter(field -> !value(field).equals(other.value(field)))
                .toList();
    }

    /**
     * Returns a field in a normal form, so that what was written equals what the device returns. An unset field is a
     * missing node.
     */
    JsonNode value(String field) {
        JsonNode expanded = body.at("/" + field + "Reference/items");
        JsonNode value = expanded.isMissingNode() ? body.at("/" + field) : expanded;
        if (field.equals("rules") && kind != ObjectKind.LISTENER) {
            ArrayNode rules = DeviceJson.array();
            value.forEach(rule -> rules.add(essentialsOfRule(rule)));
            return rules;
        }
        return normal(field.equals("members") ? DeviceJson.array().addAll(value.findValues("address")) : value);
    }

    private static JsonNode essentialsOfRule(JsonNode rule) {
        ObjectNode essentials = DeviceJson.object();
        for (String field : RULE_FIELDS) {
            JsonNode value = normal(rule.path(field));
            if (!value.isMissingNode() && !Set.of("enabled", "any").contains(value.asText())) {
                essentials.set(field, value);
            }
        }
        return essentials;
    }

    /** The device reorders lists, adds links and empty values, and spells an address in several ways. */
    private static JsonNode normal(JsonNode value) {
        if (value.isTextual()) {
            String text = value.asText().replaceAll("%0\\b|/32$|\"", "").replace("/0.0.0.0", "/any");
            return text.equals("none") ? MissingNode.getInstance() : TextNode.valueOf(text);
        }
        JsonNode normal = value;
        if (value.isArray()) {
            normal = DeviceJson.array()
                    .addAll(value.valueStream()
                            .map(BigIpObject::normal)
                            .sorted(Comparator.comparing(JsonNode::toString))
                            .toList());
        } else if (value.isObject()) {
            ObjectNode fields = DeviceJson.object();
            value.properties().stream()
                    .filter(field -> !field.getKey().endsWith("Reference"))
                    .forEach(field -> fields.set(field.getKey(), normal(field.getValue())));
            normal = fields.removeIf(JsonNode::isMissingNode);
        }
        return normal.isContainerNode() && normal.isEmpty() ? MissingNode.getInstance() : normal;
    }
}
