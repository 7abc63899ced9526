package dev.weft.sandbox.sim;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A request to a simulated device. */
public record Call(String method, String path, Map<String, String> query, Map<String, String> headers, String body) {

    /** The comma-separated values of a query parameter. */
    public List<String> list(String parameter) {
        return Stream.of(query.getOrDefault(parameter, "").split(","))
                .filter(value -> !value.isEmpty())
                .toList();
    }
}
