package dev.weft.service.instance;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.DesiredState;
import dev.weft.domain.ethernet.FabricIntent;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.RoutedPort;
import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.domain.ethernet.Filter;
import dev.weft.domain.ethernet.ServerScope;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Rule;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.site.Site;
import dev.weft.platform.site.StorageAccess;
import dev.weft.service.vpc.Backing;
import dev.weft.service.vpc.Vpc;
import dev.weft.service.vpc.Vpcs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;

/**
 * Renders each instance's rail or storage ports, with its VPC's VRF on their leaves. That VRF has the VNI and the VLAN
 * of the VPC's frontend VRF, which no other VPC has.
 */
@Component
public class RoutedIntent implements FabricIntent {
    private static final DesiredState NOTHING = DesiredState.of(new ServerScope(Set.of(), null, Set.of(), Set.of()));

    /** All of a VPC's links on one fabric. */
    private record InVrf(Vrf vrf, List<RoutedLink> links, Set<Uplink> servers, Set<SwitchName> occupied) {
        InVrf(Vrf vrf, List<RoutedLink> links) {
            this(
                    vrf,
                    links,
                    links.stream().map(link -> new Uplink(List.of(link.port()))).collect(toSet()),
                    leaves(links.stream().filter(RoutedLink::wanted)));
        }
    }

    private final RailGroups groups;
    private final Instances instances;
    private final RoutedLinks links;
    private final Vpcs vpcs;
    private final Site site;

    RoutedIntent(Instances instances, RoutedLinks links, Vpcs vpcs, Site site, RailGroups groups) {
        this.groups = groups;
        this.instances = instances;
        this.links = links;
        this.vpcs = vpcs;
        this.site = site;
    }

    @Override
    @Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
    public Map<UUID, DesiredState> render(Fabric fabric, Set<UUID> subjects) {
        List<Instance> all = fabric == Fabric.FRONTEND ? List.of() : instances.holding(subjects);
        if (all.isEmpty()) {
            return Map.of();
        }
        Map<UUID, DesiredState> desiredStates = new HashMap<>();
        all.forEach(instance -> desiredStates.put(instance.id(), NOTHING));
        Map<UUID, List<RoutedLink>> byVpc =
                links
                        .inVpcs(all.stream()
                                .map(Instance::vpcId)
                                .filter(Objects::nonNull)
                                .collect(toSet()))
                        .stream()
                        .filter(link -> link.fabric() == fabric)
                        .collect(groupingBy(RoutedLink::vpcId));
        Map<UUID, Filter.Group> joined = fabric == Fabric.BACKEND ? groups.of(subjects) : Map.of();
        for (Vpc vpc : vpcs.holding(byVpc.keySet())) {
            InVrf ofVpc = new InVrf(vrfOf(vpc, fabric), requireNonNull(byVpc.get(vpc.id())));
            ofVpc.links().stream()
                    .filter(link -> subjects.contains(link.instanceId()))
                    .collect(groupingBy(RoutedLink::instanceId))
                    .forEach((id, own) -> desiredStates.put(id, goalOf(own, ofVpc, joined, fabric == Fabric.BACKEND)));
        }
        return desiredStates;
    }

    /** Renders one desired state for the rails of these instances, which must all be in the same VPC. */
    public DesiredState railsOf(Set<UUID> instanceIds) {
        List<RoutedLink> all = rails(links.inVpcsOf(instanceIds));
        List<RoutedLink> own = all.stream()
                .filter(link -> instanceIds.contains(link.instanceId()))
                .toList();
        if (own.isEmpty()) {
            return NOTHING;
        }
        Set<UUID> vpcId = Set.of(own.get(0).vpcId());
        InVrf ofVpc = new InVrf(vrfOf(vpcs.holding(vpcId).get(0), Fabric.BACKEND), all);
        return goalOf(own, ofVpc, groups.of(instanceIds), false);
    }

    private static List<RoutedLink> rails(List<RoutedLink> some) {
        return some.stream().filter(link -> link.fabric() == Fabric.BACKEND).toList();
    }

    /** @param tuned whether the links' leaves must be checked for their RoCE settings */
    private DesiredState goalOf(List<RoutedLink> own, InVrf ofVpc, Map<UUID, Filter.Group> joined, boolean tuned) {
        Vrf vrf = ofVpc.vrf();
        Set<SwitchName> leaves = leaves(own.stream());
        List<FabricObject> wanted = new ArrayList<>(List.of(vrf));
        leaves.stream()
                .filter(ofVpc.occupied()::contains)
                .forEach(leaf -> wanted.add(new VrfPlacement(vrf.vrf(), leaf, vrf.vlan(), List.of(), "")));
        own.stream()
                .filter(RoutedLink::wanted)
                .forEach(link ->
                        wanted.add(new RoutedPort(link.port(), vrf.vrf(), link.switchAddress(), filter(link, joined))));
        ServerScope serverScope = new ServerScope(
                leaves,
                null,
                own.stream().map(RoutedLink::port).collect(toSet()),
                leaves(own.stream().filter(link -> link.wanted() && tuned)));
        return new DesiredState(vrf.vrf(), true, Set.of(), wanted, ofVpc.servers(), leaves, serverScope);
    }

    private static Set<SwitchName> leaves(Stream<RoutedLink> some) {
        return some.map(link -> link.port().leaf()).collect(toSet());
    }

    private Vrf vrfOf(Vpc vpc, Fabric fabric) {
        Set<String> leaks = fabric == Fabric.BACKEND
                ? Set.of()
                : Set.of(
                        Vrf.IMPORT + storage().storageTarget(),
                        Vrf.EXPORT + storage().clientTarget());
        return new Vrf(
                Backing.deviceName(fabric.vrfPrefix(), vpc.id()),
                vpc.backing().l3Vni(),
                vpc.backing().vlan(),
                leaks);
    }

    /**
     * A rail port gets the filter of its job's group, if any. A storage port permits only traffic from the server's own
     * address to the storage prefixes, so the server can neither spoof an address nor use a route to another tenant
     * that the storage might advertise.
     */
    private Filter filter(RoutedLink link, Map<UUID, Filter.Group> joined) {
        Cidr self = new Cidr(link.hostAddress().ip(), 32);
        return link.fabric() == Fabric.BACKEND
                ? Optional.<Filter>ofNullable(joined.get(link.instanceId())).orElse(Filter.NONE)
                : new Filter.Entries(storage().prefixes().stream()
                        .map(prefix -> new Filter.Entry(
                                new Rule(Rule.Action.ALLOW, Rule.Protocol.ANY, self, prefix, null, null), false))
                        .toList());
    }

    private StorageAccess storage() {
        return requireNonNull(site.storage(), "weft.site.storage is missing");
    }
}
