package dev.weft.sandbox.sim;

import com.fasterxml.jackson.databind.JsonNode;

/** A simulated device's reply. */
public record Response(int status, String body) {

    public static Response ok(JsonNode body) {
        return new Response(200, body.toString());
    }
}
