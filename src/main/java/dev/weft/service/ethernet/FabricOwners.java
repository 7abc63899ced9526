package dev.weft.service.ethernet;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.DesiredState;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.site.Site;
import dev.weft.service.instance.ManagementSegment;
import dev.weft.service.instance.RoutedLink;
import dev.weft.service.vpc.Backing;
import dev.weft.service.vpc.Subnet;
import dev.weft.service.vpc.Vpc;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Maps the VRFs, segments and VNIs of one Ethernet fabric to the VPCs that own them. */
final class FabricOwners {
    private static final Pattern TARGET = Pattern.compile("(?:([0-9]{1,10})|(?i:any)|\\*):([0-9]{1,8})");

    final Fabric fabric;
    final EthernetIntent intent;
    final Site site;
    private final Set<UUID> changing;
    private final Map<String, Vpc> byVrf = new LinkedHashMap<>();
    private final Map<String, Vpc> bySegment = new HashMap<>();
    private final Map<Long, Vpc> byVni = new HashMap<>();
    private final Map<String, ManagementSegment> management = new LinkedHashMap<>();
    private final Map<UUID, List<RoutedLink>> links;

    FabricOwners(Fabric fabric, EthernetIntent intent, Site site) {
        this.fabric = fabric;
        this.intent = intent;
        this.site = site;
        this.changing = intent.changing(fabric);
        this.links =
                intent.links().stream().filter(link -> link.fabric() == fabric).collect(groupingBy(RoutedLink::vpcId));
        if (fabric == Fabric.FRONTEND) {
            intent.managementSegments()
                    .forEach(segment -> management.put(segment.ids().name(), segment));
        }
        for (Vpc vpc : intent.vpcs().values()) {
            byVrf.put(vrfOf(vpc), vpc);
            if (fabric == Fabric.FRONTEND || links.containsKey(vpc.id())) {
                byVni.put((long) vpc.backing().l3Vni().value(), vpc);
            }
            if (fabric == Fabric.FRONTEND) {
                desiredStateOf(vpc.id())
                        .ifPresent(desiredState ->
                                desiredState.segments().forEach(segment -> bySegment.put(segment, vpc)));
                vpc.subnets().stream().filter(Subnet::holdsIds).forEach(subnet -> {
                    byVni.put((long) subnet.segment().vni().value(), vpc);
                    bySegment.put(subnet.segment().name(), vpc);
                });
            }
        }
    }

    String vrfOf(Vpc vpc) {
        return fabric == Fabric.FRONTEND ? vpc.backing().vrf() : Backing.deviceName(fabric.vrfPrefix(), vpc.id());
    }

    Optional<DesiredState> desiredStateOf(UUID subject) {
        return Optional.ofNullable(
                intent.desiredStates().getOrDefault(fabric, Map.of()).get(subject));
    }

    /** Returns the VPCs and servers whose desired state on this fabric could not be rendered, with the reason. */
    Map<UUID, String> unrendered() {
        return intent.unrendered().getOrDefault(fabric, Map.of());
    }

    Optional<Vpc> ofVrf(String vrf) {
        return Optional.ofNullable(byVrf.get(vrf));
    }

    Optional<Vpc> ofSegment(String segment) {
        return Optional.ofNullable(bySegment.get(segment));
    }

    Optional<ManagementSegment> managementSegment(String name) {
        return Optional.ofNullable(management.get(name));
    }

    Collection<ManagementSegment> managementSegments() {
        return management.values();
    }

    /** Whether the segment is a VPC's subnet or a tenant's management segment. */
    boolean isTenants(String segment) {
        return bySegment.containsKey(segment) || management.containsKey(segment);
    }

    /** Whether some server should be in the segment, and no flow is still putting it there. */
    boolean isEstablished(ManagementSegment segment) {
        return segment.members().stream().anyMatch(member -> member.attached() && !isMoving(member));
    }

    /** The leaves on which a flow may be adding or removing the segment for one of its servers. */
    Set<SwitchName> changingLeaves(ManagementSegment segment) {
        return segment.members().stream()
                .filter(this::isMoving)
                .flatMap(member -> Stream.ofNullable(intent.servers().get(member.node())))
                .flatMap(server -> intent.hardwareOf(server).frontendPorts().stream())
                .flatMap(port -> site.pairOf(port.leaf().value()).stream())
                .map(SwitchName::new)
                .collect(toSet());
    }

    private boolean isMoving(ManagementSegment.Member member) {
        return member.wasConnected() && member.inVpc() && intent.site().isAwaited(fabric.target(), member.instanceId());
    }

    Optional<Vpc> ofVni(long vni) {
        return Optional.ofNullable(byVni.get(vni));
    }

    /**
     * Returns the VPCs that a piece of configuration refers to, either by VRF name or by a route target in the form
     * that a switch derives: ASN:VNI or VNI:1. A wildcard may stand for the ASN.
     */
    Stream<Vpc> namedIn(String text) {
        return Stream.concat(
                        Pattern.compile("[^\\w-]+").splitAsStream(text).map(this::ofVrf),
                        TARGET.matcher(text).results().map(target -> {
                            long first = target.group(1) == null ? site.asn().value() : Long.parseLong(target.group(1));
                            long second = Long.parseLong(target.group(2));
                            return ofVni(second == 1 && first != site.asn().value() ? first : second);
                        }))
                .flatMap(Optional::stream)
                .distinct();
    }

    boolean isChanging(Vpc vpc) {
        return changing.contains(vpc.id());
    }

    /**
     * Returns the switches on which a clean-up has yet to change a server's ports. They are listed under the ID of that
     * server's VPC, and under the ID of every server in the VPC.
     */
    Map<UUID, Set<SwitchName>> switchesAwaitingCleanup() {
        Map<UUID, Set<SwitchName>> switches = new HashMap<>();
        intent.servers().values().stream()
                .filter(server -> intent.isAbandoned(fabric, server))
                .forEach(server -> intent.vpcOf(server)
                        .ifPresent(vpc -> intent.hardwareOf(server).portsOn(fabric).stream()
                                .map(port -> port.leaf().value())
                                .flatMap(leaf ->
                                        fabric == Fabric.FRONTEND ? site.pairOf(leaf).stream() : Stream.of(leaf))
                                .map(SwitchName::new)
                                .forEach(switches.computeIfAbsent(vpc.id(), first -> new HashSet<>())::add)));
        intent.servers()
                .values()
                .forEach(server -> Optional.ofNullable(server.vpcId())
                        .map(switches::get)
                        .ifPresent(its -> switches.put(server.id(), its)));
        return switches;
    }

    List<RoutedLink> linksOf(Vpc vpc) {
        return links.getOrDefault(vpc.id(), List.of());
    }

    /**
     * Returns the resource whose reconciliation repairs the VPC's VRF on this switch. On the backend and storage
     * fabrics that must be a server, since a VRF is written there only for a server with a port on the switch.
     */
    @Nullable
    UUID remedy(Vpc vpc, String device) {
        return fabric == Fabric.FRONTEND
                ? vpc.id()
                : linksOf(vpc).stream()
                        .filter(link -> link.port().leaf().value().equals(device))
                        .map(RoutedLink::instanceId)
                        .findFirst()
                        .orElse(null);
    }

    String deviceOf(FabricObject object) {
        return object.leaves().stream()
                .map(SwitchName::value)
                .sorted()
                .findFirst()
                .orElse(fabric.target());
    }
}
