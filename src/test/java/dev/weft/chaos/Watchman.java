package dev.weft.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.fabric.SwitchPort;
import dev.weft.inventory.Hardware;
import dev.weft.sandbox.Devices;
import dev.weft.sandbox.sim.PortState;
import dev.weft.testing.Rack;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Looks at the devices after every write, before its reply goes out, and notes whatever has two owners. */
final class Watchman {
    private static final Pattern HANDOFF = Pattern.compile("(DOT1Q_ID|IP_MASK)\\W+([0-9.]+)");

    /** A node seen in a VRF and in a partition at one moment. */
    record Meeting(String vrf, String pkey) {}

    private final Devices devices;
    private final List<Hardware> nodes;
    private final Set<String> breaches = new TreeSet<>();
    private final Set<Meeting> meetings = new HashSet<>();
    private int looks;

    Watchman(Devices devices) {
        this.devices = devices;
        this.nodes = devices.racks().nodes();
        Stream.of(devices.frontend(), devices.ufm(), devices.metal())
                .forEach(device -> device.watch(call -> {
                    if (!call.method().equals("GET")) {
                        look();
                    }
                }));
    }

    synchronized Set<String> breaches() {
        return Set.copyOf(breaches);
    }

    synchronized Set<Meeting> meetings() {
        return Set.copyOf(meetings);
    }

    synchronized int looks() {
        return looks;
    }

    /** A simulator answers nothing while its monitor is held, so this is one moment of both. */
    private synchronized void look() {
        Map<String, Set<String>> owners = new HashMap<>();
        BiConsumer<String, String> own = (thing, owner) ->
                owners.computeIfAbsent(thing, any -> new TreeSet<>()).add(owner);
        synchronized (devices.frontend()) {
            JsonNode fabric = devices.frontend().report().state();
            noteIds(fabric, own);
            nodes.forEach(node -> notePorts(node, fabric, own));
            noteGuids(devices.ufm().report().state(), own);
        }
        owners.forEach((thing, all) -> {
            if (all.size() > 1) {
                breaches.add(thing + " has " + all);
            }
        });
        for (Hardware node : nodes) {
            for (String vrf : owners.getOrDefault("port of " + node.name(), Set.of())) {
                node.guids()
                        .forEach(guid -> owners.getOrDefault("GUID " + guid, Set.of())
                                .forEach(pkey -> meetings.add(new Meeting(vrf, pkey))));
            }
        }
        looks++;
    }

    private static void noteIds(JsonNode fabric, BiConsumer<String, String> own) {
        Stream.of("vrfs", "networks")
                .forEach(table -> fabric.path(table).forEachEntry((name, item) -> {
                    JsonNode config = item.path("config");
                    own.accept("VNI " + item.path("vni"), name);
                    own.accept(
                            "VLAN "
                                    + config.path(table.equals("vrfs") ? "vrfVlanId" : "vlanId")
                                            .asInt(),
                            name);
                    item.path("switches")
                            .forEachEntry((leaf, link) -> HANDOFF.matcher(
                                            link.path("extensionValues").asText())
                                    .results()
                                    .forEach(value ->
                                            own.accept(value.group(1) + " " + value.group(2) + " on " + leaf, name)));
                }));
    }

    /** The provisioning VRF counts as an owner, since it reaches every node that is being installed. */
    private void notePorts(Hardware node, JsonNode fabric, BiConsumer<String, String> own) {
        for (SwitchPort port : node.frontendPorts()) {
            PortState state = devices.frontend().port(port.leaf().value(), port.name());
            Stream.concat(state.attached().stream(), state.forwarding().stream())
                    .filter(network -> !network.equals(Rack.MANAGEMENT))
                    .forEach(network -> own.accept(
                            "port of " + node.name(),
                            fabric.path("networks")
                                    .path(network)
                                    .at("/config/vrfName")
                                    .asText()));
        }
    }

    private static void noteGuids(JsonNode ufm, BiConsumer<String, String> own) {
        ufm.path("pkeys").forEachEntry((pkey, partition) -> {
            if (!pkey.equals(Rack.STORAGE_PKEY)) {
                partition.findValuesAsText("guid").forEach(guid -> own.accept("GUID " + guid, pkey));
            }
        });
    }
}
