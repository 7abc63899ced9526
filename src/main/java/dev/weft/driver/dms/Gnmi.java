package dev.weft.driver.dms;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import dev.weft.platform.device.DeviceUnavailable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The few gNMI messages that Get and Set need, by their field numbers. Pure. */
final class Gnmi {
    private static final Pattern ELEMENT = Pattern.compile("/([^/\\[]+)(?:\\[([^=]+)=([^\\]]+)])?");

    // Requests, notifications and updates
    private static final int PREFIX = 1;
    private static final int GET_PATH = 2;
    private static final int NOTIFICATION = 1;
    private static final int NOTIFICATION_PREFIX = 2;
    private static final int UPDATE = 4;
    private static final int UPDATE_PATH = 1;
    private static final int UPDATE_VALUE = 3;
    // Paths
    private static final int PATH_ELEMENT = 3;
    private static final int PATH_TARGET = 4;
    private static final int NAME = 1;
    private static final int KEY = 2;
    // Typed values
    private static final int STRING = 1;
    private static final int INT = 2;
    private static final int UINT = 3;
    private static final int BOOL = 4;
    private static final int JSON = 10;
    private static final int JSON_IETF = 11;

    private Gnmi() {}

    static byte[] get(String target, List<String> paths) {
        UnknownFieldSet.Builder request = addressedTo(target);
        paths.forEach(path -> put(request, GET_PATH, path(path)));
        return request.build().toByteArray();
    }

    static byte[] set(String target, Map<String, JsonNode> values) {
        UnknownFieldSet.Builder request = addressedTo(target);
        values.forEach((path, value) ->
                put(request, UPDATE, put(put(message(), UPDATE_PATH, path(path)), UPDATE_VALUE, typed(value))));
        return request.build().toByteArray();
    }

    /** The values of a Get's reply, by path. */
    static Map<String, String> values(byte[] reply) {
        Map<String, String> values = new HashMap<>();
        children(parse(ByteString.copyFrom(reply)), NOTIFICATION)
                .forEach(notification -> children(notification, UPDATE)
                        .forEach(update -> values.put(
                                Stream.concat(
                                                children(notification, NOTIFICATION_PREFIX),
                                                children(update, UPDATE_PATH))
                                        .map(Gnmi::spelled)
                                        .collect(joining()),
                                children(update, UPDATE_VALUE).map(Gnmi::plain).collect(joining()))));
        return values;
    }

    /** Unconfirmed: NVIDIA's client takes an adapter's PCI address as --target, which in gnmic is the prefix's target. */
    private static UnknownFieldSet.Builder addressedTo(String target) {
        return put(message(), PREFIX, put(message(), PATH_TARGET, target));
    }

    private static UnknownFieldSet.Builder path(String text) {
        UnknownFieldSet.Builder path = message();
        ELEMENT.matcher(text).results().forEach(found -> {
            UnknownFieldSet.Builder element = put(message(), NAME, found.group(1));
            put(
                    path,
                    PATH_ELEMENT,
                    found.group(2) == null
                            ? element
                            : put(element, KEY, put(put(message(), 1, found.group(2)), 2, found.group(3))));
        });
        return path;
    }

    private static String spelled(UnknownFieldSet path) {
        return children(path, PATH_ELEMENT)
                .map(element -> "/" + text(element, NAME)
                        + children(element, KEY)
                                .map(key -> "[" + text(key, 1) + "=" + text(key, 2) + "]")
                                .collect(joining()))
                .collect(joining());
    }

    private static UnknownFieldSet.Builder typed(JsonNode value) {
        return value.isTextual()
                ? put(message(), STRING, value.asText())
                : message()
                        .mergeField(
                                value.isBoolean() ? BOOL : INT,
                                Field.newBuilder().addVarint(value.asLong()).build());
    }

    private static String plain(UnknownFieldSet value) {
        return Stream.concat(
                        Stream.of(STRING, JSON, JSON_IETF)
                                .map(field -> text(value, field).replace("\"", "")),
                        Stream.of(INT, UINT, BOOL)
                                .flatMap(field -> value.getField(field).getVarintList().stream())
                                .map(String::valueOf))
                .collect(joining());
    }

    private static UnknownFieldSet.Builder message() {
        return UnknownFieldSet.newBuilder();
    }

    private static UnknownFieldSet.Builder put(
            UnknownFieldSet.Builder message, int field, UnknownFieldSet.Builder child) {
        return message.mergeLengthDelimitedField(field, child.build().toByteString());
    }

    private static UnknownFieldSet.Builder put(UnknownFieldSet.Builder message, int field, String text) {
        return message.mergeLengthDelimitedField(field, ByteString.copyFromUtf8(text));
    }

    private static String text(UnknownFieldSet message, int field) {
        return message.getField(field).getLengthDelimitedList().stream()
                .map(ByteString::toStringUtf8)
                .collect(joining());
    }

    private static Stream<UnknownFieldSet> children(UnknownFieldSet message, int field) {
        return message.getField(field).getLengthDelimitedList().stream().map(Gnmi::parse);
    }

    private static UnknownFieldSet parse(ByteString bytes) {
        try {
            return UnknownFieldSet.parseFrom(bytes);
        } catch (InvalidProtocolBufferException e) {
            throw new DeviceUnavailable("DMS's reply cannot be read: " + e.getMessage(), e);
        }
    }
}
