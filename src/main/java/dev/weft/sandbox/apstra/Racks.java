package dev.weft.sandbox.apstra;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.sim.Denied;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The blueprint's switches and ports. Compute leaves come in pairs. Border leaves are unpaired, and have the firewall
 * on port 49. Ports 53 and 54 of every leaf form a LAG on that leaf alone, and an access switch is connected below the
 * first pair.
 *
 * @param bonded the ports of a pair's first leaf that are bonded with the same port of its second, as "leaf1:et-0/0/1"
 */
record Racks(List<String> leaves, Set<String> bonded) {
    static final String FIREWALL_PORT = "et-0/0/49";
    private static final String ACCESS = "access1";
    private static final List<String> LAG_PORTS = List.of("et-0/0/53", "et-0/0/54");

    private Stream<String> switches() {
        return Stream.concat(leaves.stream(), Stream.of(ACCESS));
    }

    private Stream<String> portsOf(String system) {
        if (system.equals(ACCESS)) {
            return Stream.of("ge-0/0/1");
        }
        return Stream.concat(
                system.startsWith("border")
                        ? Stream.of("et-0/0/48", FIREWALL_PORT)
                        : IntStream.rangeClosed(1, 48).mapToObj(n -> "et-0/0/" + n),
                LAG_PORTS.stream());
    }

    private static int pairOf(String leaf) {
        return leaf.equals(ACCESS) ? 1 : (Integer.parseInt(leaf.substring("leaf".length())) + 1) / 2;
    }

    String bindingOf(String leaf) {
        return leaf.startsWith("border") ? "sys-" + leaf : "pair-" + pairOf(leaf);
    }

    String pointOf(String leaf, String port) {
        if (LAG_PORTS.contains(port)) {
            return "ae~sys-" + leaf + "~ae1";
        }
        boolean inBond = leaf.startsWith("leaf") && bonded.contains("leaf" + (pairOf(leaf) * 2 - 1) + ":" + port);
        return inBond ? "ae~" + bindingOf(leaf) + "~" + port.replace('/', '_') : portId(leaf, port);
    }

    static String portId(String leaf, String port) {
        return "if~sys-" + leaf + "~" + port.replace('/', '_');
    }

    /** The ID of the switch or the pair that has this point. */
    static String systemAt(String point) {
        return point.split("~", -1)[1];
    }

    static String interfaceAt(String point) {
        return point.split("~", -1)[2].replace('_', '/');
    }

    /** What a network must be bound to before it can be applied at this point. */
    String bindingAt(String point) {
        String system = systemAt(point);
        return system.startsWith("sys-") ? bindingOf(system.substring("sys-".length())) : system;
    }

    Stream<String> points() {
        return switches()
                .flatMap(leaf -> portsOf(leaf).map(port -> pointOf(leaf, port)))
                .distinct();
    }

    /** Answers a graph query. The query is not parsed, but recognised by the nodes that it names. */
    ArrayNode answer(String query) {
        ArrayNode rows = Store.JSON.createArrayNode();
        if (query.contains("name='asn'")) {
            system(rows, "firewall", "generic").putObject("asn").put("domain_id", "65100");
        } else if (query.contains("name='pair'")) {
            leaves.stream()
                    .filter(leaf -> bindingOf(leaf).startsWith("pair"))
                    .forEach(
                            leaf -> system(rows, leaf, "leaf").putObject("pair").put("id", bindingOf(leaf)));
        } else if (query.contains("name='lag'")) {
            leaves.forEach(leaf -> portsOf(leaf).forEach(port -> lags(rows, leaf, port)));
        } else if (query.contains("name='port'")) {
            ports(rows, query.contains("role='leaf'") ? leaves : switches().toList());
        } else {
            throw new Denied(422, "The simulator does not know this query");
        }
        return rows;
    }

    /** Also lists one port without a name, as Apstra does while a port's link is being planned. */
    private void ports(ArrayNode rows, List<String> systems) {
        for (String system : systems) {
            portsOf(system)
                    .forEach(port -> system(rows, system, system.equals(ACCESS) ? "access" : "leaf")
                            .putObject("port")
                            .put("id", portId(system, port))
                            .put("if_name", port));
        }
        system(rows, leaves.get(0), "leaf")
                .putObject("port")
                .put("id", portId(leaves.get(0), "planned"))
                .putNull("if_name");
    }

    /** A bond over a pair is a LAG whose members are a LAG on each leaf. */
    private void lags(ArrayNode rows, String leaf, String port) {
        String point = pointOf(leaf, port);
        if (point.startsWith("ae~pair")) {
            String half = "ae~sys-" + leaf + "~" + port.replace('/', '_');
            member(rows, point, half);
            member(rows, half, portId(leaf, port));
        } else if (point.startsWith("ae~")) {
            member(rows, point, portId(leaf, port));
        }
    }

    private static void member(ArrayNode rows, String lag, String member) {
        ObjectNode row = rows.addObject();
        row.putObject("lag").put("id", lag);
        row.putObject("member").put("id", member);
    }

    private static ObjectNode system(ArrayNode rows, String label, String role) {
        ObjectNode row = rows.addObject();
        row.putObject("system")
                .put("id", "sys-" + label)
                .put("label", label)
                .put("role", role)
                .put("system_id", "SN-" + label);
        return row;
    }
}
