package dev.weft.service.ethernet;

import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.inventory.Hardware;
import dev.weft.core.isolation.CheckResults;
import dev.weft.core.isolation.Finding;
import dev.weft.core.isolation.Source;
import dev.weft.domain.ethernet.ConfigPart;
import dev.weft.domain.ethernet.FabricDriver;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricSnapshot;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.domain.ethernet.ServerScope;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Checks nodes' ports on one fabric before their servers are powered on. Attaching a node has put its ports into the right
 * networks and no others, so what remains is every other use of them, and every setting that the model does not express.
 */
record HandOverCheck(Fabric fabric, FabricSnapshot snapshot) {
    /** Reads only the switches that the nodes are cabled to. */
    static HandOverCheck read(FabricDriver driver, List<Hardware> nodes) {
        Fabric fabric = driver.fabric();
        List<Uplink> uplinks =
                fabric == Fabric.FRONTEND ? nodes.stream().map(Hardware::uplink).toList() : List.of();
        List<ServerScope> servers = fabric == Fabric.FRONTEND
                ? ReadScope.ofPorts(uplinks, List.of()).focuses()
                : nodes.stream()
                        .map(node -> Set.copyOf(node.portsOn(fabric)))
                        .map(ports -> new ServerScope(
                                ports.stream().map(SwitchPort::leaf).collect(toSet()), null, ports, Set.of()))
                        .toList();
        return new HandOverCheck(
                fabric,
                driver.observeAll(
                        new ReadScope(Set.of(), Set.of(), Set.of(), Set.copyOf(uplinks), servers, true, Map.of())));
    }

    CheckResults of(Hardware node) {
        CheckResults results = new CheckResults(fabric.target(), Source.OBSERVED);
        List<SwitchPort> ports = node.portsOn(fabric);
        for (ObservedObject seen : snapshot.objects()) {
            if (seen.object() instanceof FabricObject.PortUse use && ports.contains(use.port())) {
                results.finding(
                        Finding.Kind.STRAY_NETWORK,
                        use.port().leaf().value(),
                        use.key(),
                        use.key() + " " + use.use(),
                        null);
            } else if (seen.object() instanceof FabricObject.UnknownState unknown
                    && ports.stream()
                            .anyMatch(port ->
                                    unknown.leaf() == null || port.leaf().equals(unknown.leaf()))) {
                results.unknown(results.system(), null, seen.toString());
            }
        }
        snapshot.parts().stream()
                .filter(part -> part.subject() instanceof ConfigPart.OfPort subject && ports.contains(subject.port()))
                .forEach(part -> results.unreviewed(part.device(), part.path(), part.remainder()));
        return results;
    }
}
