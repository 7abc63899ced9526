package dev.weft.server.check;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.inventory.Hardware;
import dev.weft.platform.net.Hostlist;
import dev.weft.platform.site.BorderPair;
import dev.weft.platform.site.Site;
import dev.weft.platform.site.SiteFinding;
import dev.weft.platform.site.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Finds the switches that the site file or the inventory names, and that a fabric does not have.
 *
 * @param known the fabric's switches, as its controller or its driver's settings list them
 */
record SwitchNames(Fabric fabric, Set<String> known) {
    /**
     * A leaf pair of which neither switch exists does not stop the start. It may be a rack that is not installed yet,
     * and it makes no request fail.
     */
    List<SiteFinding> check(Site site) {
        if (fabric != Fabric.FRONTEND) {
            return List.of();
        }
        List<SiteFinding> findings = new ArrayList<>();
        site.borderPairs().stream()
                .flatMap(pair -> pair.links().stream())
                .map(BorderPair.Link::leaf)
                .filter(leaf -> !known.contains(leaf))
                .forEach(leaf -> findings.add(SiteFinding.fatal("weft.site.border-pairs", missing(leaf), fix())));
        site.leafPairs()
                .forEach(pair -> pair.stream()
                        .filter(leaf -> !known.contains(leaf))
                        .forEach(leaf -> findings.add(new SiteFinding(
                                "weft.site.leaf-pairs",
                                missing(leaf),
                                fix(),
                                pair.stream().anyMatch(known::contains)))));
        return findings;
    }

    List<SiteFinding> check(List<Hardware> nodes) {
        Map<String, Set<String>> nodesOn = new TreeMap<>();
        nodes.forEach(node -> node.portsOn(fabric).stream()
                .map(port -> port.leaf().value())
                .filter(leaf -> !known.contains(leaf))
                .forEach(leaf ->
                        nodesOn.computeIfAbsent(leaf, any -> new TreeSet<>()).add(node.name())));
        return nodesOn.entrySet().stream()
                .map(leaf -> SiteFinding.of(
                        "node " + Hostlist.of(List.copyOf(leaf.getValue())),
                        missing(leaf.getKey()),
                        "Import the right ports, or add the switch to the fabric."))
                .toList();
    }

    private String missing(String name) {
        return "the " + fabric.target() + " fabric has no switch " + name + Spelling.hint(name, known);
    }

    private static String fix() {
        return "Write the name that the controller gives it, or that it has in weft.frontend.nvue.switches.";
    }
}
