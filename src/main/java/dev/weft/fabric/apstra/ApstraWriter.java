package dev.weft.fabric.apstra;

import static dev.weft.fabric.apstra.ApstraClient.JSON;
import static dev.weft.fabric.apstra.Blueprint.idOf;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.device.Batch;
import dev.weft.device.DeviceJson;
import dev.weft.device.Fence;
import dev.weft.device.Rejection;
import dev.weft.fabric.Change;
import dev.weft.fabric.FabricObject;
import dev.weft.fabric.FabricObject.Port;
import dev.weft.fabric.FabricObject.Segment;
import dev.weft.fabric.FabricObject.SegmentPlacement;
import dev.weft.fabric.FabricObject.Vrf;
import dev.weft.fabric.FabricObject.VrfPlacement;
import dev.weft.fabric.Filter;
import dev.weft.net.Cidr;
import dev.weft.net.InterfaceAddress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stages one batch of changes, object by object, and commits it. An object that is turned down takes no further part. */
final class ApstraWriter {
    private static final int LOWEST_VNI = 4096;

    private final ApstraClient client;
    private final Fence fence;
    private final List<Change> changes;
    private final Blueprint blueprint;
    private final Connector connector;
    private final List<Rejection> rejections = new ArrayList<>();

    ApstraWriter(ApstraClient client, Fence fence, List<Change> changes) {
        this.client = client;
        this.fence = fence;
        this.changes = changes;
        this.blueprint = Blueprint.read(client, new Graph(client));
        this.connector = new Connector(client, blueprint, fence);
    }

    List<Rejection> run() {
        each(
                Vrf.class,
                change -> !change.isRemoval(),
                own -> defineZone((Vrf) own.get(0).object()));
        each(
                FabricObject.class,
                change -> change.object() instanceof SegmentPlacement
                        || (change.object() instanceof Segment && !change.isRemoval()),
                this::defineNetwork);
        each(SegmentPlacement.class, change -> true, this::filter);
        each(
                Port.class,
                this::hasItsSegments,
                own -> connector.connect((Port) own.get(0).object(), (Port)
                        requireNonNull(own.get(0).actual()).object()));
        each(
                VrfPlacement.class,
                change -> true,
                own -> own.forEach(change -> {
                    leak(change);
                    handOff(change);
                }));
        each(
                Segment.class,
                Change::isRemoval,
                own -> delete(
                        "virtual-networks/", blueprint.networks().get(own.get(0).name())));
        each(
                Vrf.class,
                Change::isRemoval,
                own -> delete(
                        "security-zones/", blueprint.zones().get(own.get(0).name())));
        commit();
        return rejections;
    }

    private void defineZone(Vrf vrf) {
        requireVni(vrf.vni().value());
        ObjectNode old = blueprint.zones().get(vrf.vrf());
        ObjectNode zone = old == null
                ? DeviceJson.object()
                        .put("label", vrf.vrf())
                        .put("vrf_name", vrf.vrf())
                        .put("sz_type", "evpn")
                : old.deepCopy().putNull("rt_policy");
        zone.put("vni_id", vrf.vni().value())
                .put("vlan_id", vrf.vlan().value())
                .put("junos_evpn_irb_mode", zone.path("junos_evpn_irb_mode").asText("symmetric"));
        blueprint.zones().put(vrf.vrf(), store("security-zones", zone));
    }

    /** All of a network's changes are one write, since that replaces its bindings whole. */
    private void defineNetwork(List<Change> own) {
        String name = own.get(0).name();
        ObjectNode old = blueprint.networks().get(name);
        ObjectNode network =
                old == null ? DeviceJson.object().put("label", name).put("vn_type", "vxlan") : old.deepCopy();
        Map<String, JsonNode> bindings = new TreeMap<>();
        network.path("bound_to")
                .forEach(binding -> bindings.put(binding.path("system_id").asText(), binding));
        for (Change change : own) {
            if (requireNonNullElse(change.definition(), change.object()) instanceof Segment segment) {
                define(network, segment);
            }
            if (change.object() instanceof SegmentPlacement placement) {
                Set<String> strays =
                        change.actual() != null && change.actual().object() instanceof SegmentPlacement held
                                ? held.ports()
                                : Set.of();
                connector.disconnect(
                        placement.leaf(),
                        port -> change.isRemoval() || strays.contains(port),
                        template -> template.networks().containsKey(idOf(old)));
                String system = blueprint.graph().bindingOf(placement.leaf());
                ObjectNode binding = DeviceJson.object()
                        .put("system_id", system)
                        .put("vlan_id", placement.vlan().value());
                binding.putArray("access_switch_node_ids");
                bindings.compute(system, (id, was) -> change.isRemoval() ? null : binding);
            }
        }
        network.putArray("bound_to").addAll(bindings.values());
        network.putArray("svi_ips");
        blueprint.networks().put(name, store("virtual-networks", network));
    }

    private void define(ObjectNode network, Segment segment) {
        requireVni(segment.vni().value());
        InterfaceAddress gateway = segment.gateway();
        network.put("security_zone_id", zoneId(segment.vrf()))
                .put("vn_id", segment.vni().toString())
                .put("reserved_vlan_id", segment.vlan().value())
                .put("ipv4_enabled", gateway != null)
                .put("ipv4_subnet", gateway == null ? null : gateway.network().toString())
                .put("virtual_gateway_ipv4_enabled", gateway != null)
                .put(
                        "virtual_gateway_ipv4",
                        gateway == null ? null : gateway.ip().toString());
    }

    /** Policies belong to the network, not to a leaf, and go with its last binding. */
    private void filter(List<Change> own) {
        ObjectNode network = requireNonNull(blueprint.networks().get(own.get(0).name()));
        Optional<Filter> wanted = own.stream()
                .filter(change -> !change.isRemoval())
                .map(change -> ((SegmentPlacement) change.object()).filter())
                .findFirst();
        if (wanted.isEmpty() && !network.path("bound_to").isEmpty()) {
            return;
        }
        Policies policies = new Policies(
                idOf(network),
                Cidr.of(network.path("ipv4_subnet").asText("0.0.0.0/0")),
                blueprint.rangesIn(network.path("security_zone_id").asText()));
        List<JsonNode> held = blueprint.policiesInto(network);
        if (!policies.read(held).equals(wanted.orElse(Filter.NONE))) {
            List<ObjectNode> next = policies.write(wanted.orElse(Filter.NONE));
            // In place, and the old ones last, so that a refusal halfway leaves the network guarded.
            Map<String, String> old = held.stream()
                    .collect(toMap(policy -> policy.path("label").asText(), Blueprint::idOf, (one, other) -> one));
            next.forEach(policy ->
                    Optional.ofNullable(old.get(policy.path("label").asText())).ifPresent(id -> policy.put("id", id)));
            Set<String> kept =
                    next.stream().map(policy -> idOf(store("policies", policy))).collect(toSet());
            held.stream()
                    .filter(policy -> !kept.contains(idOf(policy)))
                    .forEach(policy -> client.write("DELETE", "policies/" + idOf(policy), null, fence));
        }
    }

    private void leak(Change change) {
        VrfPlacement placement = (VrfPlacement) change.object();
        Configlet configlet = new Configlet(ApstraReader.vrf(placement.vrf(), zone(placement.vrf())), placement.leaf());
        JsonNode held = blueprint.configlets().get(configlet.label());
        if (!change.isRemoval() && !placement.routing().imports().isEmpty()) {
            ObjectNode body = configlet.write(placement.routing().imports());
            client.write(
                    held == null ? "POST" : "PUT",
                    held == null ? "configlets" : "configlets/" + idOf(held),
                    body,
                    fence);
        } else {
            delete("configlets/", held);
        }
    }

    private void handOff(Change change) {
        VrfPlacement placement = (VrfPlacement) change.object();
        if (!change.isRemoval()
                && change.actual() != null
                && change.actual().object() instanceof VrfPlacement held
                && held.foreign().isEmpty()
                && held.handoffs().equals(placement.handoffs())) {
            return;
        }
        String zoneId = zoneId(placement.vrf());
        connector.disconnect(
                placement.leaf(), port -> true, template -> template.zones().contains(zoneId));
        if (!change.isRemoval()) {
            // Here rather than with the zone, so that it is repeated if a reply was lost in between.
            if (!placement.handoffs().isEmpty()) {
                ObjectNode pools = DeviceJson.object();
                pools.putArray("pool_ids").add(client.settings().loopbackPool());
                client.write("PUT", "resource_groups/ip/sz:" + zoneId + ",leaf_loopback_ips", pools, fence);
            }
            placement.handoffs().forEach(handoff -> connector.handOff(placement.vrf(), zoneId, handoff));
        }
    }

    private boolean hasItsSegments(Change change) {
        return rejections.stream()
                .noneMatch(no -> ((Port) change.object()).networks().containsKey(no.object()));
    }

    private void delete(String path, @Nullable JsonNode object) {
        String id = idOf(object);
        if (object != null) {
            connector.deleteTemplates(template ->
                    template.networks().containsKey(id) || template.zones().contains(id));
            blueprint
                    .policiesInto(object)
                    .forEach(policy -> client.write("DELETE", "policies/" + idOf(policy), null, fence));
            client.write("DELETE", path + id, null, fence);
        }
    }

    /** A build error on an object of this batch refuses that object, whose undo then clears the way for the others. */
    private void commit() {
        Map<String, String> errors = new Staging(client).commit(fence);
        changes.stream()
                .map(Change::name)
                .distinct()
                .flatMap(name -> Stream.of(
                                blueprint.zones().get(name),
                                blueprint.networks().get(name))
                        .flatMap(object -> Stream.ofNullable(errors.get(idOf(object))))
                        .map(error -> new Rejection(name, false, "a build error: " + error)))
                .forEach(rejections::add);
    }

    private ObjectNode store(String path, ObjectNode object) {
        if (object.has("id")) {
            client.write("PUT", path + "/" + idOf(object), object, fence);
            return object;
        }
        return object.put("id", JSON.present(client.write("POST", path, object, fence), "id"));
    }

    private String zoneId(String vrf) {
        return idOf(zone(vrf));
    }

    private ObjectNode zone(String vrf) {
        return Optional.ofNullable(blueprint.zones().get(vrf))
                .orElseThrow(() -> new Batch.TurnedDown(true, "the blueprint has no routing zone " + vrf + " yet"));
    }

    private static void requireVni(int vni) {
        if (vni < LOWEST_VNI) {
            throw new Batch.TurnedDown(false, "VNI " + vni + " is below Apstra's lowest, " + LOWEST_VNI);
        }
    }

    private void each(Class<? extends FabricObject> type, Predicate<Change> which, Consumer<List<Change>> stage) {
        Map<String, List<Change>> pending = changes.stream()
                .filter(change -> type.isInstance(change.object()) && which.test(change))
                .collect(groupingBy(Change::name, LinkedHashMap::new, toList()));
        rejections.forEach(no -> pending.remove(no.object()));
        rejections.addAll(Batch.send(List.copyOf(pending.keySet()), 1, names -> {
            stage.accept(requireNonNull(pending.get(names.get(0))));
            return List.of();
        }));
    }
}
