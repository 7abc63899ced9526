package dev.weft.server;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.InvalidFormatException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.weft.platform.http.Labels;
import dev.weft.platform.http.NetValuesModule;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InvalidValue;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.StringUtils;

/** Reads a request body into a record. If a field does not fit, the refusal names it. */
final class StrictJson {

    private static final int MAX_DEPTH = 16;
    private static final int LONGEST_PATH = 200;

    private final ObjectMapper mapper = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .addModule(new NetValuesModule())
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .build();

    <T> T read(byte[] bytes, Class<T> type) throws IOException {
        JsonNode tree = unwrapped(parse(bytes), type);
        if (!tree.isObject()) {
            throw new Refusal(Problem.MALFORMED_REQUEST, "The body must be a JSON object");
        }
        try {
            return mapper.treeToValue(clean(tree, type, ""), type);
        } catch (JsonMappingException misfit) {
            throw refusal(misfit);
        }
    }

    private JsonNode parse(byte[] bytes) {
        try {
            return mapper.readTree(bytes);
        } catch (StreamConstraintsException limit) {
            throw new Refusal(
                    Problem.MALFORMED_REQUEST,
                    limit.getOriginalMessage().contains("nesting")
                            ? "The body is nested too deeply; the limit is " + MAX_DEPTH + " levels"
                            : "The body holds a number or a name that is too long");
        } catch (JsonProcessingException broken) {
            JsonLocation at = requireNonNullElse(broken.getLocation(), JsonLocation.NA);
            throw new Refusal(
                    Problem.MALFORMED_REQUEST,
                    "The body is not valid JSON at line %d, column %d: %s"
                            .formatted(
                                    at.getLineNr(),
                                    at.getColumnNr(),
                                    broken.getOriginalMessage()
                                            .replaceFirst("(?s) \\((start marker|for|bound as).*", "")));
        } catch (IOException undecodable) {
            throw new Refusal(Problem.MALFORMED_REQUEST, "The body is not valid JSON text; send UTF-8");
        }
    }

    /** A record that holds nothing but a list may be sent as that list. */
    private JsonNode unwrapped(JsonNode tree, Class<?> type) {
        RecordComponent[] fields = type.getRecordComponents();
        return tree.isArray() && fields.length == 1 ? mapper.createObjectNode().set(fields[0].getName(), tree) : tree;
    }

    /**
     * Checks the field names and strips the text values. This runs before binding, so that a misspelt field is reported
     * as unknown and not as a missing one.
     */
    private static JsonNode clean(JsonNode node, Type type, String path) {
        if (node.isTextual()) {
            if (node.asText().codePoints().anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
                throw new Refusal(Problem.INVALID_VALUE, path, "the text holds a NUL or half a surrogate pair");
            }
            return TextNode.valueOf(node.asText().strip());
        }
        if (node instanceof ArrayNode list) {
            Type element =
                    type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[0] : Object.class;
            for (int i = 0; i < list.size(); i++) {
                if (list.get(i).isNull()) {
                    throw new Refusal(Problem.INVALID_VALUE, path + "[" + i + "]", "a value is required");
                }
                list.set(i, clean(list.get(i), element, path + "[" + i + "]"));
            }
        } else if (node instanceof ObjectNode object) {
            for (Map.Entry<String, JsonNode> field : object.properties()) {
                // A path is copied for each value below it, so a long one would cost far more than its own bytes.
                String inner = StringUtils.truncate(
                        path.isEmpty() ? field.getKey() : path + "." + field.getKey(), LONGEST_PATH);
                field.setValue(clean(field.getValue(), typeOf(type, field.getKey(), inner), inner));
            }
        }
        return node;
    }

    private static Type typeOf(Type owner, String field, String path) {
        if (!(owner instanceof Class<?> type) || !type.isRecord() || type == Labels.class) {
            return Object.class;
        }
        List<RecordComponent> known = List.of(type.getRecordComponents());
        return known.stream()
                .filter(component -> component.getName().equals(field))
                .map(RecordComponent::getGenericType)
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Problem.UNKNOWN_FIELD,
                        path,
                        "there is no such field; the fields here are "
                                + known.stream().map(RecordComponent::getName).collect(joining(", "))));
    }

    private static Refusal refusal(JsonMappingException misfit) {
        String path = misfit.getPath().stream()
                .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                .collect(joining())
                .replaceFirst("^\\.", "");
        if (NestedExceptionUtils.getMostSpecificCause(misfit) instanceof InvalidValue invalid) {
            return Refusal.invalid(path, invalid);
        }
        String value = misfit instanceof InvalidFormatException format
                ? InvalidValue.quote(String.valueOf(format.getValue()))
                : "this";
        Class<?> expected =
                misfit instanceof MismatchedInputException mismatch ? mismatch.getTargetType() : Integer.class;
        return new Refusal(Problem.INVALID_VALUE, path, value + " is not " + ExpectedFormat.of(expected));
    }
}
