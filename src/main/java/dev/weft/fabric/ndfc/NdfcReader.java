package dev.weft.fabric.ndfc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.fabric.FabricObject.Remnant;
import dev.weft.fabric.FabricObject.Segment;
import dev.weft.fabric.FabricObject.SegmentPlacement;
import dev.weft.fabric.FabricObject.Vrf;
import dev.weft.fabric.FabricObject.VrfPlacement;
import dev.weft.fabric.Observed;
import dev.weft.fabric.Plug;
import dev.weft.fabric.Scope;
import dev.weft.fabric.SwitchName;
import dev.weft.fabric.SwitchPort;
import dev.weft.fabric.ndfc.Attachments.Attachment;
import dev.weft.net.InvalidValue;
import dev.weft.net.VlanId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.util.function.SingletonSupplier;

/**
 * Reads the controller's records into the neutral model. Absence is read from a list, never from an error: NDFC
 * answers a missing name with the same 400 as other mistakes.
 */
final class NdfcReader {

    private static final List<String> LEAKY_POOLS = List.of("TOP_DOWN_VRF_VLAN", "TOP_DOWN_L3_DOT1Q");
    private static final List<String> SWITCH_ROUTE_TARGETS =
            List.of("switchRouteTargetImportEvpn", "switchRouteTargetExportEvpn");

    /** For more VRFs than this, the two whole lists cost less than two calls for each. */
    private static final int MOST_READ_SINGLY = 16;

    private final NdfcClient client;
    private final Attachments attachments;
    private final NxosRouting routing;

    NdfcReader(NdfcClient client, NxosRouting routing) {
        this.routing = routing;
        this.client = client;
        this.attachments = new Attachments(client);
    }

    List<Observed> observe(Scope scope) {
        try {
            Map<String, Vrf> vrfs = scope.vrfs().isEmpty() ? Map.of() : vrfs(scope);
            List<JsonNode> networks = (isFew(scope)
                            ? vrfs.keySet().stream()
                                    .flatMap(vrf -> list(Resource.NETWORK, "vrf-name", vrf))
                                    .distinct()
                            : list(Resource.NETWORK))
                    .toList();
            Map<String, Segment> segments = segments(scope, networks);
            Interfaces interfaces = new Interfaces(client, SingletonSupplier.of(() -> Inventory.read(client)));
            Set<SwitchPort> servers = scope.servers().stream()
                    .flatMap(uplink -> uplink.ports().stream()
                            .map(port -> new SwitchPort(port.leaf(), interfaces.attachedAs(uplink, port))))
                    .collect(toSet());
            List<Observed> all = new ArrayList<>();
            vrfs.values().forEach(vrf -> all.add(Observed.settled(vrf)));
            segments.values().forEach(segment -> all.add(Observed.settled(segment)));
            for (Attachment attachment : attachments.of(Resource.VRF, vrfs.keySet())) {
                all.add(placement(requireNonNull(vrfs.get(attachment.name())), attachment));
            }
            for (Attachment attachment : attachments.of(Resource.NETWORK, segments.keySet())) {
                all.add(placement(requireNonNull(segments.get(attachment.name())), attachment, servers));
            }
            all.addAll(remnants(scope.leaving().stream()
                    .filter(vrf -> !vrfs.containsKey(vrf))
                    .collect(toSet())));
            all.addAll(ports(scope, networks, interfaces));
            return all;
        } catch (InvalidValue nonsense) {
            throw NdfcJson.malformed(String.valueOf(nonsense.getMessage()));
        }
    }

    Set<String> vrfNames() {
        return list(Resource.VRF).map(vrf -> NdfcJson.present(vrf, "vrfName")).collect(toSet());
    }

    private Map<String, Vrf> vrfs(Scope scope) {
        return (isFew(scope)
                        ? scope.growing().values().stream()
                                .flatMap(vni -> list(Resource.VRF, "filter", "vrfId==" + vni))
                                .distinct()
                        : list(Resource.VRF))
                .filter(vrf -> scope.vrfs().contains(NdfcJson.present(vrf, "vrfName")))
                .map(Templates::readVrf)
                .collect(toMap(Vrf::vrf, vrf -> vrf));
    }

    /** Any network may hold a stray port, so the attachments of all are read. */
    private List<Observed> ports(Scope scope, List<JsonNode> networks, Interfaces interfaces) {
        List<Plug> plugs = scope.plugs();
        if (plugs.isEmpty()) {
            return List.of();
        }
        Map<String, JsonNode> byName = networks.stream()
                .collect(toMap(network -> NdfcJson.present(network, "networkName"), network -> network));
        PortReader reader = new PortReader(interfaces, attachments.briefly(Resource.NETWORK, byName.keySet()));
        Stream<Observed> shared = scope.sharedSegments().stream()
                .flatMap(name -> Stream.ofNullable(byName.get(name)))
                .map(network -> Observed.settled(Templates.readShared(network)));
        return Stream.concat(
                        shared,
                        plugs.stream().map(plug -> reader.observe(plug.port().uplink(), plug.known())))
                .toList();
    }

    private static Map<String, Segment> segments(Scope scope, List<JsonNode> networks) {
        return networks.stream()
                .filter(network ->
                        scope.includes(NdfcJson.present(network, "networkName"), NdfcJson.text(network, "vrf")))
                .map(Templates::readNetwork)
                .collect(toMap(Segment::name, segment -> segment));
    }

    private static boolean isFew(Scope scope) {
        return !scope.growing().isEmpty() && scope.growing().size() <= MOST_READ_SINGLY;
    }

    /** A controller that ignores the parameter answers with the whole list, which does no harm. */
    private Stream<JsonNode> list(Resource resource, String parameter, String value) {
        return NdfcJson.list(
                client.get(client.topDown(resource.path()).addQueryParameter(parameter, value)),
                "the list of " + resource.path())
                .stream();
    }

    private Stream<JsonNode> list(Resource resource) {
        return NdfcJson.list(client.get(client.topDown(resource.path())), "the list of " + resource.path()).stream();
    }

    private Observed placement(Vrf vrf, Attachment attachment) {
        JsonNode instance = NdfcJson.embedded(attachment.details(), "instanceValues");
        String foreign = SWITCH_ROUTE_TARGETS.stream()
                .map(field -> NdfcJson.text(instance, field))
                .collect(joining(" "))
                .strip();
        SwitchName leaf = attachment.leaf();
        VrfPlacement plain = new VrfPlacement(
                vrf.vrf(), leaf, attachment.vlanOr(vrf.vlan()), VrfLite.read(leaf, attachment.details()), foreign);
        return attachment.observed(routing.read(plain, NdfcJson.text(attachment.details(), "freeformConfig")));
    }

    private static Observed placement(Segment segment, Attachment attachment, Set<SwitchPort> servers) {
        VlanId vlan = attachment.vlanOr(segment.vlan());
        return attachment.observed(new SegmentPlacement(
                segment.name(),
                segment.vrf(),
                attachment.leaf(),
                vlan,
                NxosAcl.read(vlan, NdfcJson.text(attachment.details(), "freeformConfig")),
                attachment.ports().stream()
                        .filter(port -> !servers.contains(new SwitchPort(attachment.leaf(), port)))
                        .collect(toSet())));
    }

    /** Deleting a VRF can leave its VLAN and tag behind in the controller's own pools. */
    private List<Observed> remnants(Set<String> deleted) {
        if (deleted.isEmpty()) {
            return List.of();
        }
        return LEAKY_POOLS.stream()
                .flatMap(pool ->
                        NdfcJson.list(client.get(client.lan("resource-manager/fabric/{fabric}/pools/" + pool)), pool)
                                .stream())
                .filter(entry -> deleted.contains(NdfcJson.text(entry, "entityName"))
                        && !entry.path("allocatedFlag").asBoolean()
                        && !NdfcJson.text(entry, "switchName").isEmpty())
                .map(entry -> Observed.settled(
                        new Remnant(NdfcJson.text(entry, "entityName"), NdfcJson.present(entry, "id"))))
                .toList();
    }
}
