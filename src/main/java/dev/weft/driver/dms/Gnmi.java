package dev.weft.driver.dms;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.driver.dms.GnmiProto.GetRequest;
import dev.weft.driver.dms.GnmiProto.GetResponse;
import dev.weft.driver.dms.GnmiProto.Notification;
import dev.weft.driver.dms.GnmiProto.Path;
import dev.weft.driver.dms.GnmiProto.PathElem;
import dev.weft.driver.dms.GnmiProto.SetRequest;
import dev.weft.driver.dms.GnmiProto.TypedValue;
import dev.weft.driver.dms.GnmiProto.Update;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Translates between gNMI's messages and a NIC profile's paths, such as {@code /interfaces/interface[name=rail0]}. */
final class Gnmi {
    private static final Pattern ELEMENT = Pattern.compile("/([^/\\[]+)(?:\\[([^=]+)=([^\\]]+)])?");

    private Gnmi() {}

    static GetRequest get(String target, List<String> paths) {
        return GetRequest.newBuilder()
                .setPrefix(prefix(target))
                .addAllPath(paths.stream().map(Gnmi::path).toList())
                .build();
    }

    static SetRequest set(String target, Map<String, JsonNode> values) {
        SetRequest.Builder request = SetRequest.newBuilder().setPrefix(prefix(target));
        values.forEach((path, value) ->
                request.addUpdate(Update.newBuilder().setPath(path(path)).setVal(typed(value))));
        return request.build();
    }

    /** Returns the reply's values as text, by path. */
    static Map<String, String> values(GetResponse reply) {
        Map<String, String> values = new HashMap<>();
        for (Notification notification : reply.getNotificationList()) {
            for (Update update : notification.getUpdateList()) {
                values.put(text(notification.getPrefix()) + text(update.getPath()), text(update.getVal()));
            }
        }
        return values;
    }

    /** Unconfirmed: NVIDIA's client takes an adapter's PCI address as --target, which in gnmic is the prefix's target. */
    private static Path prefix(String target) {
        return Path.newBuilder().setTarget(target).build();
    }

    private static Path path(String text) {
        Path.Builder path = Path.newBuilder();
        ELEMENT.matcher(text).results().forEach(found -> {
            PathElem.Builder element = PathElem.newBuilder().setName(found.group(1));
            path.addElem(found.group(2) == null ? element : element.putKey(found.group(2), found.group(3)));
        });
        return path.build();
    }

    private static TypedValue typed(JsonNode value) {
        TypedValue.Builder typed = TypedValue.newBuilder();
        if (value.isTextual()) {
            typed.setStringVal(value.asText());
        } else if (value.isBoolean()) {
            typed.setBoolVal(value.asBoolean());
        } else {
            typed.setIntVal(value.asLong());
        }
        return typed.build();
    }

    private static String text(Path path) {
        return path.getElemList().stream()
                .map(element -> "/" + element.getName()
                        + element.getKeyMap().entrySet().stream()
                                .map(key -> "[" + key.getKey() + "=" + key.getValue() + "]")
                                .collect(joining()))
                .collect(joining());
    }

    private static String text(TypedValue value) {
        String text =
                switch (value.getValueCase()) {
                    case STRING_VAL -> value.getStringVal();
                    case INT_VAL -> Long.toString(value.getIntVal());
                    case UINT_VAL -> Long.toUnsignedString(value.getUintVal());
                    case BOOL_VAL -> value.getBoolVal() ? "1" : "0";
                    case JSON_VAL -> value.getJsonVal().toStringUtf8();
                    case JSON_IETF_VAL -> value.getJsonIetfVal().toStringUtf8();
                    case VALUE_NOT_SET -> "";
                };
        return text.replace("\"", "");
    }
}
