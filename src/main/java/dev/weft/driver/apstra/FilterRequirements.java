package dev.weft.driver.apstra;

import static dev.weft.driver.apstra.Blueprint.idOf;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.Filter;
import dev.weft.domain.ethernet.Routing;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.SwitchName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what each zone's filter must do, from the blueprint and from what a batch is about to stage. */
final class FilterRequirements {
    /**
     * The changes of a batch that are not staged yet, because the filters must be in place first.
     *
     * @param acls the new ACLs, by network
     * @param imports the new route imports, by zone
     * @param joined the zones that are about to get a server's port
     */
    record Planned(Map<String, Filter> acls, Map<String, List<Routing.Import>> imports, Set<String> joined) {
        static final Planned NOTHING = new Planned(Map.of(), Map.of(), Set.of());
    }

    /** A network that has a gateway on some leaves. */
    record Subnet(Segment segment, InterfaceAddress gateway, List<SwitchName> leaves, Filter.@Nullable Entries acl) {}

    private final Blueprint blueprint;
    private final Set<String> providerNetworks;
    private final Planned planned;
    private final Map<String, List<Subnet>> subnets = new HashMap<>();
    private final Map<String, List<Routing.Import>> imports = new HashMap<>();

    /** @param providerNetworks the provisioning and management networks, whose zones Weft never changes */
    FilterRequirements(Blueprint blueprint, Set<String> providerNetworks, Planned planned) {
        this.blueprint = blueprint;
        this.providerNetworks = providerNetworks;
        this.planned = planned;
    }

    /** Whether a tenant's traffic can be in the zone. A hand-made zone is left alone while it is empty. */
    boolean isUsedByTenant(String zone) {
        Map<String, JsonNode> networks = blueprint.networksIn(zone);
        return blueprint.zones().containsKey(zone)
                && networks.keySet().stream().noneMatch(providerNetworks::contains)
                && (needsWeftsFilter(zone)
                        || planned.joined().contains(zone)
                        || networks.values().stream()
                                .anyMatch(network ->
                                        !blueprint.pointsOf(idOf(network)).isEmpty()));
    }

    /**
     * Whether the zone needs Weft's filter. If not, the provider's own filter is enough, as long as it blocks the
     * hosts' access to the switch.
     */
    boolean needsWeftsFilter(String zone) {
        return isMadeByWeft(zone) || hasAcl(zone) || !importsOf(zone).isEmpty();
    }

    static boolean isMadeByWeft(String zone) {
        return zone.startsWith("wv-");
    }

    boolean hasAcl(String zone) {
        return subnetsOf(zone).stream().anyMatch(subnet -> subnet.acl() != null);
    }

    List<Subnet> subnetsOf(String zone) {
        return subnets.computeIfAbsent(zone, this::readSubnets);
    }

    private List<Subnet> readSubnets(String zone) {
        List<Subnet> all = new ArrayList<>();
        blueprint.networksIn(zone).forEach((name, network) -> {
            Segment segment = ApstraReader.segment(name, zone, network);
            InterfaceAddress gateway = segment.gateway();
            List<SwitchName> leaves = blueprint.leavesOf(network);
            if (gateway != null && !leaves.isEmpty()) {
                all.add(new Subnet(segment, gateway, leaves, aclOf(segment, network, gateway.network())));
            }
        });
        return all;
    }

    private Filter.@Nullable Entries aclOf(Segment segment, JsonNode network, Cidr range) {
        Filter next = planned.acls().get(segment.name());
        if (next != null) {
            return next instanceof Filter.Entries acl ? acl : null;
        }
        return Optional.ofNullable(blueprint.configlets().get(ZoneFilters.label(segment.vrf(), ZoneFilters.FILTER)))
                .flatMap(held -> AclComments.read(segment.name(), Configlet.textOf(held)))
                .or(() -> SecurityPolicies.aclOf(blueprint.policiesInto(network), range))
                .orElse(null);
    }

    /**
     * Returns the peers' subnets to which the zone has routes. Traffic to them goes through this zone's filter only.
     */
    List<Subnet> peerSubnetsOf(String zone) {
        return importsOf(zone).stream()
                .flatMap(peer -> subnetsOf(peer.vrf()).stream()
                        .filter(subnet -> peer.prefixes().stream()
                                .anyMatch(subnet.gateway().network()::overlaps)))
                .distinct()
                .toList();
    }

    Stream<String> importersOf(String zone) {
        return blueprint.zones().keySet().stream()
                .filter(other ->
                        importsOf(other).stream().anyMatch(peer -> peer.vrf().equals(zone)));
    }

    List<Routing.Import> importsOf(String zone) {
        return imports.computeIfAbsent(zone, this::readImports);
    }

    private List<Routing.Import> readImports(String zone) {
        List<Routing.Import> all = new ArrayList<>(planned.imports().getOrDefault(zone, List.of()));
        Stream.ofNullable(blueprint.zones().get(zone))
                .flatMap(held -> PeeringConfiglet.allOf(ApstraReader.vrf(zone, held), blueprint).stream())
                .forEach(peering -> peering.read(blueprint).ifPresent(all::addAll));
        all.sort(Comparator.comparing(Routing.Import::vrf));
        return all;
    }

    /** The leaves that route for the zone. */
    List<SwitchName> leavesOf(String zone) {
        return Stream.concat(
                        subnetsOf(zone).stream().flatMap(subnet -> subnet.leaves().stream()),
                        blueprint.linksOf(zone).keySet().stream())
                .distinct()
                .toList();
    }
}
