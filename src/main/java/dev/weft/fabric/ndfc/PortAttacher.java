package dev.weft.fabric.ndfc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.device.Batch;
import dev.weft.device.DeviceJson;
import dev.weft.device.Fence;
import dev.weft.device.Rejection;
import dev.weft.fabric.Change;
import dev.weft.fabric.FabricObject.Port;
import dev.weft.fabric.Observed;
import dev.weft.fabric.SwitchName;
import dev.weft.fabric.ndfc.Attachments.Attachment;
import dev.weft.net.VlanId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts servers' ports into networks and takes them out, leaving the rest of each attachment as it is. */
final class PortAttacher {
    /** A network or a VRF on one switch. */
    record Spot(String name, SwitchName leaf) {}

    private record Edit(VlanId vlan, Set<String> attach, Set<String> detach) {
        Edit(VlanId vlan) {
            this(vlan, new TreeSet<>(), new TreeSet<>());
        }
    }

    private final NdfcClient client;
    private final Fence fence;
    private final Inventory inventory;
    private final Map<String, Set<Spot>> undeployed = new HashMap<>();

    PortAttacher(NdfcClient client, Fence fence, Inventory inventory) {
        this.client = client;
        this.fence = fence;
        this.inventory = inventory;
    }

    /** Reads, merges and writes, so it can be repeated on a part of the ports. */
    List<Rejection> write(List<Change> changes) {
        Interfaces interfaces = new Interfaces(client, () -> inventory);
        Set<String> names = changes.stream()
                .flatMap(change -> networks(change).keySet().stream())
                .collect(toSet());
        Map<Spot, Attachment> held = new Attachments(client)
                .of(Resource.NETWORK, names).stream()
                        .collect(toMap(
                                attachment -> new Spot(attachment.name(), attachment.leaf()),
                                attachment -> attachment));
        Map<Spot, Edit> edits = new LinkedHashMap<>();
        for (Change change : changes) {
            Port wanted = (Port) change.object();
            // A network that is unsettled on the leaf reads as carried, though the port may never have been in it.
            // Keeping that one must not become joining it, while the port is still leaving another.
            boolean leaving =
                    !wanted.networks().keySet().containsAll(networks(change).keySet());
            Set<Spot> toDeploy = undeployed.computeIfAbsent(change.name(), name -> new HashSet<>());
            networks(change)
                    .forEach((network, vlan) -> wanted.uplink().ports().forEach(port -> {
                        Spot spot = new Spot(network, port.leaf());
                        Attachment old = held.get(spot);
                        Set<String> listed = old == null ? Set.of() : old.ports();
                        Set<String> attach = wanted.networks().containsKey(network)
                                ? Set.of(interfaces.attachedAs(wanted.uplink(), port))
                                : Set.of();
                        List<String> detach = Stream.of(interfaces.attachedAs(wanted.uplink(), port), port.name())
                                .filter(name -> listed.contains(name) && !attach.contains(name))
                                .toList();
                        if ((!leaving && !listed.containsAll(attach)) || !detach.isEmpty()) {
                            Edit edit = edits.computeIfAbsent(spot, it -> new Edit(vlan));
                            edit.attach().addAll(leaving ? Set.of() : attach);
                            edit.detach().addAll(detach);
                            toDeploy.add(spot);
                            // A vPC pair goes in one call, also for a port on one of its switches.
                            inventory
                                    .peerOf(port.leaf())
                                    .map(peer -> new Spot(network, peer))
                                    .filter(held::containsKey)
                                    .ifPresent(peer -> {
                                        edits.computeIfAbsent(peer, it -> new Edit(vlan));
                                        toDeploy.add(peer);
                                    });
                        } else if (old != null && old.rollout() != Observed.Rollout.SETTLED) {
                            toDeploy.add(spot);
                        }
                    }));
        }
        // An attachment that is on its way out as a whole takes its ports along, and must not be brought back.
        edits.entrySet()
                .removeIf(edit -> edit.getValue().attach().isEmpty()
                        && !requireNonNull(held.get(edit.getKey())).isAttached());
        return edits.isEmpty() ? List.of() : send(edits, held);
    }

    /** What must be deployed for these ports to be as they were last written. */
    Stream<Spot> undeployed(List<Change> changes) {
        return changes.stream()
                .flatMap(change -> undeployed.getOrDefault(change.name(), Set.of()).stream())
                .distinct();
    }

    private static Map<String, VlanId> networks(Change change) {
        Map<String, VlanId> all =
                new TreeMap<>(((Port) requireNonNull(change.actual()).object()).networks());
        all.putAll(((Port) change.object()).networks());
        return all;
    }

    private List<Rejection> send(Map<Spot, Edit> edits, Map<Spot, Attachment> held) {
        ArrayNode body = DeviceJson.array();
        Map<String, ArrayNode> lists = new TreeMap<>();
        edits.forEach((spot, edit) -> lists.computeIfAbsent(
                        spot.name(),
                        name -> body.addObject().put("networkName", name).putArray("lanAttachList"))
                .add(entry(spot, edit, held.get(spot))));
        List<Rejection> failures = WriteReplies.ofAttachments(
                client.write("POST", client.topDown("networks/attachments"), body, fence), List.copyOf(lists.keySet()));
        if (!failures.isEmpty()) {
            // The reply names a network and a switch, but no port.
            throw new Batch.TurnedDown(
                    failures.get(0).passing(),
                    failures.get(0).object() + " " + failures.get(0).reason());
        }
        return List.of();
    }

    /** These fields replace what is there, so an ACL would be lost if it were not sent back. */
    private ObjectNode entry(Spot spot, Edit edit, @Nullable Attachment old) {
        ObjectNode entry = DeviceJson.object()
                .put("fabric", client.fabric())
                .put("networkName", spot.name())
                .put("serialNumber", inventory.serialOf(spot.leaf()).orElseThrow())
                .put("deployment", true)
                .put("vlan", (old == null ? edit.vlan() : old.vlanOr(edit.vlan())).value())
                .put("switchPorts", String.join(",", edit.attach()))
                .put("detachSwitchPorts", String.join(",", edit.detach()))
                .put("dot1QVlan", 0)
                .put("untagged", false);
        Stream.of("freeformConfig", "instanceValues", "extensionValues")
                .forEach(field -> entry.put(field, old == null ? "" : NdfcJson.text(old.details(), field)));
        return entry;
    }
}
