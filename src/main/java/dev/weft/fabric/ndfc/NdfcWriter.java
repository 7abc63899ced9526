package dev.weft.fabric.ndfc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.device.Batch;
import dev.weft.device.DeviceHttp.Reply;
import dev.weft.device.DeviceJson;
import dev.weft.device.Fence;
import dev.weft.device.Rejection;
import dev.weft.fabric.Change;
import dev.weft.fabric.FabricObject.Kind;
import dev.weft.fabric.FabricObject.Port;
import dev.weft.fabric.FabricObject.SegmentPlacement;
import dev.weft.fabric.FabricObject.VrfPlacement;
import dev.weft.fabric.SwitchName;
import dev.weft.fabric.ndfc.PortAttacher.Spot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Sends one batch of changes, in the order that NDFC needs. An object that is turned down takes no further part. */
final class NdfcWriter {

    private static final int OBJECTS_IN_A_BODY = 200;
    private static final int NAMES_IN_A_DELETE = 30;

    private final NdfcClient client;
    private final NxosRouting routing;
    private final Fence fence;
    private final List<Change> changes;
    private final Inventory inventory;
    private final List<Rejection> rejections = new ArrayList<>();
    private final Set<Spot> deployed = new HashSet<>();

    NdfcWriter(NdfcClient client, NxosRouting routing, Fence fence, List<Change> changes) {
        this.routing = routing;
        this.client = client;
        this.fence = fence;
        this.changes = changes;
        this.inventory = Inventory.read(client);
    }

    List<Rejection> run() {
        refuseUnknownSwitches();
        define(Resource.VRF, Kind.VRF);
        attach(Resource.VRF, Kind.VRF_PLACEMENT);
        define(Resource.NETWORK, Kind.SEGMENT);
        attach(Resource.NETWORK, Kind.SEGMENT_PLACEMENT);
        InterfaceWriter interfaces = new InterfaceWriter(client, fence, inventory);
        PortAttacher ports = new PortAttacher(client, fence, inventory);
        send(
                Kind.PORT,
                this::hasItsSegments,
                Integer.MAX_VALUE,
                batch -> interfaces.write(
                        batch.stream().map(change -> (Port) change.object()).toList()));
        send(Kind.PORT, this::hasItsSegments, Integer.MAX_VALUE, ports::write);
        deploy(Resource.VRF, Kind.VRF_PLACEMENT);
        deploy(Resource.NETWORK, Kind.SEGMENT_PLACEMENT);
        send(
                Kind.PORT,
                change -> true,
                Integer.MAX_VALUE,
                batch -> deploy(Resource.NETWORK, ports.undeployed(batch).filter(spot -> !deployed.contains(spot))));
        delete(Resource.NETWORK, Kind.SEGMENT);
        delete(Resource.VRF, Kind.VRF);
        freeRemnants();
        return rejections;
    }

    private void refuseUnknownSwitches() {
        for (Change change : changes) {
            boolean placed = change.object() instanceof VrfPlacement || change.object() instanceof SegmentPlacement;
            if (placed && inventory.serialOf(leafOf(change)).isEmpty()) {
                rejections.add(new Rejection(
                        change.name(),
                        leafOf(change).value(),
                        false,
                        "the fabric " + client.fabric() + " has no switch named " + leafOf(change)));
            }
        }
    }

    /** A port waits while a segment that it is to join could not be placed on its leaf. */
    private boolean hasItsSegments(Change change) {
        Port port = (Port) change.object();
        return rejections.stream()
                .filter(no -> port.networks().containsKey(no.object()))
                .noneMatch(no -> port.uplink().ports().stream()
                        .anyMatch(
                                member -> no.concerns(no.object(), member.leaf().value())));
    }

    private void define(Resource resource, Kind kind) {
        send(kind, Change::isCreation, OBJECTS_IN_A_BODY, batch -> {
            ArrayNode body = DeviceJson.array();
            batch.forEach(change -> body.add(Templates.create(client.fabric(), change.object())));
            return WriteReplies.ofBulk(
                    write("POST", client.lan("top-down/bulk-create/" + resource.path()), body), names(batch));
        });
        send(kind, change -> !change.isCreation() && !change.isRemoval(), 1, batch -> {
            HttpUrl.Builder url =
                    client.topDown(resource.path()).addPathSegment(batch.get(0).name());
            if (!(client.get(url) instanceof ObjectNode existing)) {
                throw NdfcJson.malformed(batch.get(0).name() + " is not an object");
            }
            return WriteReplies.ofWhole(
                    write("PUT", url, Templates.update(existing, batch.get(0).object())));
        });
    }

    /** All of an object's switches go in one call, as a vPC pair requires. */
    private void attach(Resource resource, Kind kind) {
        send(kind, change -> true, OBJECTS_IN_A_BODY, batch -> {
            ArrayNode body = DeviceJson.array();
            byName(batch.stream()).forEach((name, own) -> {
                ArrayNode list =
                        body.addObject().put(resource.nameField(), name).putArray("lanAttachList");
                own.forEach(change -> list.add(attachment(resource, change)));
            });
            return WriteReplies.ofAttachments(
                    write("POST", client.topDown(resource.path() + "/attachments"), body), names(batch));
        });
    }

    private ObjectNode attachment(Resource resource, Change change) {
        ObjectNode entry = DeviceJson.object()
                .put("fabric", client.fabric())
                .put(resource.nameField(), change.name())
                .put("serialNumber", serialOf(change))
                // "deployment" means attach or detach. It deploys nothing.
                .put("deployment", !change.isRemoval())
                .put("instanceValues", "");
        if (change.object() instanceof VrfPlacement vrf) {
            return entry.put("vlan", vrf.vlan().value())
                    .put("freeformConfig", change.isRemoval() ? "" : routing.write(vrf))
                    .put("extensionValues", VrfLite.write(vrf));
        }
        SegmentPlacement segment = (SegmentPlacement) change.object();
        Set<String> wanted = change.isRemoval() ? Set.of() : segment.ports();
        Set<String> held = change.actual() != null && change.actual().object() instanceof SegmentPlacement actual
                ? actual.ports()
                : Set.of();
        // "switchPorts" only adds: a port leaves by being named in "detachSwitchPorts".
        return entry.put("vlan", segment.vlan().value())
                .put("switchPorts", without(wanted, held))
                .put("detachSwitchPorts", without(held, wanted))
                .put("dot1QVlan", 0)
                .put("untagged", false)
                .put("freeformConfig", NxosAcl.write(segment.vlan(), segment.filter()))
                .put("extensionValues", "");
    }

    /** By object and switch, so that nobody else's pending changes are pushed along. */
    private void deploy(Resource resource, Kind kind) {
        send(
                kind,
                change -> true,
                Integer.MAX_VALUE,
                batch -> deploy(resource, batch.stream().map(change -> new Spot(change.name(), leafOf(change)))));
    }

    private List<Rejection> deploy(Resource resource, Stream<Spot> which) {
        List<Spot> spots = which.toList();
        if (spots.isEmpty()) {
            return List.of();
        }
        ObjectNode body = DeviceJson.object();
        spots.stream()
                .collect(groupingBy(
                        spot -> inventory.serialOf(spot.leaf()).orElseThrow(),
                        TreeMap::new,
                        mapping(Spot::name, joining(","))))
                .forEach(body::put);
        WriteReplies.ofWhole(write("POST", client.lan("top-down/" + resource.path() + "/deploy"), body));
        deployed.addAll(spots);
        return List.of();
    }

    private void delete(Resource resource, Kind kind) {
        send(kind, Change::isRemoval, NAMES_IN_A_DELETE, batch -> {
            HttpUrl.Builder url = client.topDown("bulk-delete/" + resource.path())
                    .addQueryParameter(resource.namesParameter(), String.join(",", names(batch)));
            return WriteReplies.ofBulk(write("DELETE", url, null), names(batch));
        });
    }

    private void freeRemnants() {
        send(Kind.REMNANT, Change::isRemoval, NAMES_IN_A_DELETE, batch -> {
            String ids =
                    batch.stream().map(change -> change.object().key().place()).collect(joining(","));
            return WriteReplies.ofWhole(
                    write("DELETE", client.lan("resource-manager/resources").addQueryParameter("id", ids), null));
        });
    }

    private void send(
            Kind kind, Predicate<Change> which, int mostInACall, Function<List<Change>, List<Rejection>> call) {
        Set<String> turnedDown = rejections.stream().map(Rejection::object).collect(toSet());
        Map<String, List<Change>> pending = byName(changes.stream()
                .filter(change -> change.object().key().kind() == kind && which.test(change))
                .filter(change -> !turnedDown.contains(change.name())));
        rejections.addAll(Batch.send(
                List.copyOf(pending.keySet()),
                mostInACall,
                names -> call.apply(names.stream()
                        .flatMap(name -> requireNonNull(pending.get(name)).stream())
                        .toList())));
    }

    private Reply write(String method, HttpUrl.Builder url, @Nullable JsonNode body) {
        return client.write(method, url, body, fence);
    }

    private String serialOf(Change change) {
        return inventory.serialOf(leafOf(change)).orElseThrow();
    }

    private static SwitchName leafOf(Change change) {
        return new SwitchName(change.object().key().place());
    }

    private static Map<String, List<Change>> byName(Stream<Change> changes) {
        return changes.collect(groupingBy(Change::name, LinkedHashMap::new, toList()));
    }

    private static List<String> names(List<Change> batch) {
        return batch.stream().map(Change::name).distinct().toList();
    }

    private static String without(Set<String> ports, Set<String> others) {
        return ports.stream().filter(port -> !others.contains(port)).sorted().collect(joining(","));
    }
}
