package dev.weft.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.weft.access.Actor;
import dev.weft.access.Caller;
import dev.weft.access.Role;
import dev.weft.infiniband.Topologies;
import dev.weft.inventory.Node;
import dev.weft.inventory.NodeDesk;
import dev.weft.inventory.Nodes;
import java.util.List;
import java.util.Set;
import org.springframework.beans.factory.SmartInitializingSingleton;

/** Imports the demo's nodes that the inventory lacks and discovers the topology, before the port opens. */
class DemoNodes implements SmartInitializingSingleton {
    private static final Caller ADMIN =
            new Caller(new Actor("sandbox-racks", null), Set.of(), Set.of(Role.PLATFORM_ADMIN), null, null);

    private final Devices devices;
    private final Nodes nodes;
    private final NodeDesk desk;
    private final Topologies topologies;

    DemoNodes(Devices devices, Nodes nodes, NodeDesk desk, Topologies topologies) {
        this.devices = devices;
        this.nodes = nodes;
        this.desk = desk;
        this.topologies = topologies;
    }

    @Override
    public void afterSingletonsInstantiated() {
        Set<String> known = nodes.all().stream().map(Node::name).collect(toSet());
        List<String> lines = devices.racks()
                .csv()
                .lines()
                .filter(line -> !known.contains(line.substring(0, line.indexOf(','))))
                .toList();
        if (lines.size() > 1) {
            desk.importSheet(ADMIN, String.join("\n", lines).getBytes(UTF_8), false);
            if (devices.ethernet() == null) {
                topologies.discover(ADMIN);
            }
        }
    }
}
