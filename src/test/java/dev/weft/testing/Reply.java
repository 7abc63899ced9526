package dev.weft.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.stream.Stream;

/** The reply to an API call. */
public record Reply(Api caller, int status, HttpHeaders headers, String body) {
    private static final ObjectMapper JSON = new ObjectMapper();

    public static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw new AssertionError("Not JSON: " + text, e);
        }
    }

    public Reply expect(int expected) {
        assertThat(status).as(body).isEqualTo(expected);
        return this;
    }

    /** Expects a problem reply whose detail holds each of the phrases. */
    public Reply refused(int expected, String code, String... phrases) {
        expect(expected);
        assertThat(header("Content-Type")).startsWith("application/problem+json");
        assertThat(text("/code")).as(body).isEqualTo(code);
        Stream.of(phrases).forEach(phrase -> assertThat(text("/detail")).contains(phrase));
        return this;
    }

    public StartedOperation accepted() {
        expect(202);
        return new StartedOperation(caller, text("/id"), text("/resourceId"));
    }

    public JsonNode json() {
        return parse(body);
    }

    public String text(String pointer) {
        return json().at(pointer).asText();
    }

    public List<JsonNode> list(String pointer) {
        assertThat(json().at(pointer).isArray())
                .as("%s is a list in %s", pointer, body)
                .isTrue();
        return json().at(pointer).valueStream().toList();
    }

    /** One field of each element of a list. */
    public List<String> each(String pointer, String field) {
        return list(pointer).stream().map(item -> item.at(field).asText()).toList();
    }

    public String header(String name) {
        return headers.firstValue(name).orElse("");
    }
}
