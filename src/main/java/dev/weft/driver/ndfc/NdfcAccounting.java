package dev.weft.driver.ndfc;

import static java.util.stream.Collectors.toSet;

import dev.weft.domain.ethernet.ConfigPart;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.Port;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.FabricSnapshot;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.platform.net.SwitchName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers the parts of one reading, and reads what the neutral objects do not need. */
final class NdfcAccounting {
    private final NdfcClient client;
    private final List<ConfigPart> parts = new ArrayList<>();
    private final Set<SwitchName> textUnlisted = new HashSet<>();

    NdfcAccounting(NdfcClient client) {
        this.client = client;
    }

    void add(ConfigPart part) {
        parts.add(part);
    }

    /** Notes a switch for which NDFC does not list the free-form text of a network. */
    void textUnlistedOn(SwitchName leaf) {
        textUnlisted.add(leaf);
    }

    /** A local scope gets only the parts of its nodes' ports. */
    FabricSnapshot complete(
            ReadScope scope,
            List<ObservedObject> seen,
            SwitchInventory inventory,
            Interfaces interfaces,
            SwitchConfigs configs) {
        List<Port> ports = objectsOf(seen, Port.class);
        PolicyParts policies = new PolicyParts(
                client, inventory, interfaces, ports.stream().map(Port::uplink).toList());
        InterfaceParts ofInterfaces;
        if (scope.local()) {
            ofInterfaces = new InterfaceParts(interfaces, ports, Set.of());
            policies.read(ports.stream().flatMap(port -> port.leaves().stream()).collect(toSet())).stream()
                    .filter(part -> part.subject() != null)
                    .forEach(parts::add);
        } else {
            FabricParts fabric = new FabricParts(client, inventory);
            ofInterfaces = new InterfaceParts(interfaces, ports, fabric.linkedPorts());
            parts.addAll(fabric.read(configs));
            parts.addAll(policies.read(inventory.serials().keySet()));
            inventory.serials().keySet().stream()
                    .flatMap(ofInterfaces::ofOthers)
                    .forEach(parts::add);
            textUnlisted.forEach(leaf -> parts.add(ConfigPart.unexplained(
                    leaf.value(),
                    "networks' free-form text",
                    List.of("NDFC does not list it, so Weft reads only its own ACLs"))));
        }
        ofInterfaces.ofNodes().forEach(parts::add);
        // The text of a VRF's own attachment is already reported as that placement's foreign configuration.
        parts.replaceAll(
                part -> part.subject() instanceof ConfigPart.OfVrf ? part : part.withRoutes(FreeformText.ROUTE));
        Stream<FabricObject.PortUse> understood = ofInterfaces.openMembers(objectsOf(seen, SegmentPlacement.class));
        return new FabricSnapshot(
                Stream.concat(seen.stream(), understood.map(ObservedObject::settled))
                        .toList(),
                ConfigPart.inOrder(parts));
    }

    private static <T> List<T> objectsOf(List<ObservedObject> seen, Class<T> type) {
        return seen.stream()
                .map(ObservedObject::object)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }
}
