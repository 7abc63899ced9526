package dev.weft.sandbox.apstra;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The blueprint's switches and ports. Compute leaves are pairs, and each border leaf stands alone with the firewall on port 49.
 *
 * @param bonded the ports of a pair's first leaf that are bonded with the same port of its second, as "leaf1:et-0/0/1"
 */
record Racks(List<String> leaves, Set<String> bonded) {
    static final String FIREWALL_PORT = "et-0/0/49";

    Stream<String> portsOf(String leaf) {
        return leaf.startsWith("border")
                ? Stream.of("et-0/0/48", FIREWALL_PORT)
                : IntStream.rangeClosed(1, 48).mapToObj(n -> "et-0/0/" + n);
    }

    String bindingOf(String leaf) {
        return leaf.startsWith("border")
                ? "sys-" + leaf
                : "pair-" + (Integer.parseInt(leaf.substring("leaf".length())) + 1) / 2;
    }

    String pointOf(String leaf, String port) {
        boolean inBond = leaf.startsWith("leaf")
                && bonded.contains(
                        "leaf" + ((Integer.parseInt(leaf.substring("leaf".length())) + 1) / 2 * 2 - 1) + ":" + port);
        return inBond ? "ae~" + bindingOf(leaf) + "~" + port.replace('/', '_') : portId(leaf, port);
    }

    static String portId(String leaf, String port) {
        return "if~sys-" + leaf + "~" + port.replace('/', '_');
    }

    /** What a network must be bound to before it can be applied at this point. */
    String bindingAt(String point) {
        String system = point.split("~", -1)[1];
        return system.startsWith("sys-") ? bindingOf(system.substring("sys-".length())) : system;
    }

    Stream<String> points() {
        return leaves.stream()
                .flatMap(leaf -> portsOf(leaf).map(port -> pointOf(leaf, port)))
                .distinct();
    }

    /** Tells the queries apart by the nodes that they name. */
    ArrayNode answer(String query) {
        ArrayNode rows = Store.JSON.createArrayNode();
        if (query.contains("name='asn'")) {
            system(rows, "firewall").putObject("asn").put("domain_id", "65100");
            return rows;
        }
        for (String leaf : leaves) {
            if (query.contains("name='pair'")) {
                Stream.of(bindingOf(leaf))
                        .filter(id -> id.startsWith("pair"))
                        .forEach(id -> system(rows, leaf).putObject("pair").put("id", id));
            } else {
                portsOf(leaf)
                        .filter(port -> !query.contains("name='bond'")
                                || pointOf(leaf, port).startsWith("ae"))
                        .forEach(port -> {
                            ObjectNode row = system(rows, leaf);
                            row.putObject("port").put("id", portId(leaf, port)).put("if_name", port);
                            if (query.contains("name='bond'")) {
                                row.putObject("bond").put("id", pointOf(leaf, port));
                            }
                        });
            }
        }
        return rows;
    }

    private static ObjectNode system(ArrayNode rows, String label) {
        ObjectNode row = rows.addObject();
        row.putObject("system").put("id", "sys-" + label).put("label", label);
        return row;
    }
}
