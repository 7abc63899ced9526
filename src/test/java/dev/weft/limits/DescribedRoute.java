package dev.weft.limits;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.testing.Api;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * A route as the API describes it.
 *
 * @param path below /api/v1, with its variables in braces
 */
record DescribedRoute(String method, String path, JsonNode description) {
    static List<DescribedRoute> allOf(Api weft) {
        return weft.get("/v3/api-docs")
                .expect(200)
                .json()
                .path("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .map(method -> new DescribedRoute(
                                method.getKey().toUpperCase(Locale.ROOT),
                                path.getKey().replace("/api/v1/", ""),
                                method.getValue())))
                .toList();
    }

    boolean isForTenants() {
        return description
                .path("description")
                .asText()
                .matches("(?s).*Roles: .*(tenant-admin|tenant-viewer|scheduler).*");
    }

    boolean takesBody() {
        return description.has("requestBody");
    }

    List<String> queryParameters() {
        return description
                .path("parameters")
                .valueStream()
                .filter(parameter -> parameter.path("in").asText().equals("query"))
                .map(parameter -> parameter.path("name").asText())
                .toList();
    }

    /** @param valueAfter returns a variable's value, given the path segment before it, such as "vpcs" */
    String pathWith(UnaryOperator<String> valueAfter) {
        return Pattern.compile("([^/]+)/\\{\\w+}")
                .matcher(path)
                .replaceAll(found -> found.group(1) + "/" + valueAfter.apply(found.group(1)));
    }

    @Override
    public String toString() {
        return method + " " + path.replaceAll("\\{\\w+}", "{}");
    }
}
