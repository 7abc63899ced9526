package dev.weft.core.inventory;

import dev.weft.platform.site.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the names, ports, MACs and GUIDs that nodes would share with each other, with the rest of the inventory or with
 * the site's own links.
 */
final class ConflictCheck {
    record Conflict(String field, String message) {}

    private final Site site;
    private final Map<String, String> owners = new HashMap<>();
    private final Map<String, String> names = new HashMap<>();

    /** @param others the nodes that are not being changed */
    ConflictCheck(Site site, Stream<Node> others) {
        this.site = site;
        others.forEach(node -> {
            names.put(node.name().toLowerCase(Locale.ROOT), node.name());
            node.parts().forEach(part -> owners.put(part.key(), node.name()));
        });
    }

    /** Adds a node, and returns its conflicts with the site and with the nodes added so far. */
    List<Conflict> add(Hardware node) {
        String namesake = names.putIfAbsent(node.name().toLowerCase(Locale.ROOT), node.name());
        if (namesake != null) {
            return List.of(new Conflict("name", "there is already a node " + namesake));
        }
        List<Conflict> conflicts = new ArrayList<>();
        for (Hardware.Part part : node.parts()) {
            String owner = owners.putIfAbsent(part.key(), node.name());
            if (owner != null) {
                conflicts.add(new Conflict(
                        part.field(),
                        part.text() + (owner.equals(node.name()) ? " is given twice" : " belongs to " + owner)));
            }
        }
        node.frontendPorts().stream()
                .filter(port -> site.link(port.leaf().value(), port.name()).isPresent())
                .forEach(port ->
                        conflicts.add(new Conflict("frontendPorts", port + " is the site's link to the firewall")));
        return conflicts;
    }
}
