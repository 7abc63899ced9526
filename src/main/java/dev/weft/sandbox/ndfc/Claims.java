package dev.weft.sandbox.ndfc;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Indexes the items by the IDs, VLANs and tags that they use, so that a conflict is found without scanning every item.
 */
final class Claims {
    private static final Pattern TAG = Pattern.compile("IF_NAME\\W+([\\w/]+)\\W+DOT1Q_ID\\W+([0-9]+)");

    private final Map<String, Set<String>> holders = new HashMap<>();

    static String id(int id) {
        return "id " + id;
    }

    static String vlan(String on, int vlan) {
        return on + " vlan " + vlan;
    }

    static String tag(String on, String port, String tag) {
        return on + " " + port + " tag " + tag;
    }

    static String vrf(String name) {
        return "vrf " + name;
    }

    void add(Table table, Item item) {
        of(table, item)
                .forEach(claim ->
                        holders.computeIfAbsent(claim, any -> new TreeSet<>()).add(table.key(item.name())));
    }

    void remove(Table table, Item item) {
        of(table, item)
                .forEach(claim -> holders.computeIfPresent(
                        claim, (same, keys) -> keys.remove(table.key(item.name())) && keys.isEmpty() ? null : keys));
    }

    /** Returns the journal keys of the items that have this claim. */
    Stream<String> holders(String claim) {
        return holders.getOrDefault(claim, Set.of()).stream();
    }

    private static List<String> of(Table table, Item item) {
        List<String> claims = new ArrayList<>(
                List.of(id(item.definition().path(table.word + "Id").asInt())));
        if (table == Table.NETWORKS) {
            claims.add(vrf(item.definition().path("vrf").asText()));
        }
        item.links().forEach((on, link) -> {
            claims.add(vlan(on, link.vlan()));
            TAG.matcher(link.extension())
                    .results()
                    .forEach(found -> claims.add(tag(on, found.group(1), found.group(2))));
        });
        return claims;
    }
}
