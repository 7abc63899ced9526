package dev.weft.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the ID for a name, which is NAME, PROJECT/NAME or TENANT/PROJECT/NAME.
 *
 * @param owner the tenant and the project in which a name is looked for, as far as they are known
 */
record NameResolver(Client client, Map<String, String> owner) {
    /** Maps each kind of resource that can be given by name to the route that lists it. */
    static final Map<String, String> KINDS = Map.of(
            "vpc", "vpcs", "subnet", "vpcs", "instance", "instances", "cluster", "clusters", "plan", "underlay/plans");

    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    String idOf(String kind, String given) {
        if (!KINDS.containsKey(kind) || ID.matcher(given).matches()) {
            return given;
        }
        int slash = given.lastIndexOf('/');
        String name = given.substring(slash + 1);
        if (kind.equals("subnet") && slash < 0) {
            throw new CommandFailure(Exit.USAGE, "name a subnet as VPC/SUBNET, or by its ID");
        }
        Stream<JsonNode> candidates = kind.equals("subnet")
                ? client.get("vpcs/" + idOf("vpc", given.substring(0, slash)))
                        .path("subnets")
                        .valueStream()
                : client.all(KINDS.get(kind) + (kind.equals("plan") ? "" : query(given)), Integer.MAX_VALUE).stream();
        List<JsonNode> named = candidates
                .filter(item -> item.path("name").asText().equals(name))
                .toList();
        // A failed resource's name can be used again, so it is chosen only if no other resource has that name.
        List<JsonNode> live = named.stream()
                .filter(item -> !item.path("status").asText().equals("FAILED"))
                .toList();
        List<JsonNode> found = live.isEmpty() ? named : live;
        if (found.isEmpty()) {
            throw new CommandFailure(
                    Exit.NOT_FOUND,
                    "there is no " + kind + " \"" + given + "\""
                            + (owner.isEmpty() ? "" : " in " + String.join("/", owner.values())));
        }
        if (found.size() > 1) {
            throw new CommandFailure(
                    Exit.USAGE,
                    "\"" + given + "\" could be "
                            + found.stream()
                                    .map(item -> item.path("tenant").asText() + "/"
                                            + item.path("project").asText() + "/" + name + " ("
                                            + item.path("id").asText() + ")")
                                    .collect(joining(" or ")));
        }
        return found.get(0).path("id").asText();
    }

    private String query(String given) {
        List<String> keys = List.of("tenant", "project", "name");
        List<String> parts = List.of(given.split("/", keys.size()));
        Map<String, String> filter = new TreeMap<>(owner);
        IntStream.range(0, parts.size())
                .forEach(i -> filter.put(keys.get(keys.size() - parts.size() + i), parts.get(i)));
        return filter.entrySet().stream()
                .map(pair -> pair.getKey() + "=" + Client.encode(pair.getValue()))
                .collect(joining("&", "?", ""));
    }
}
