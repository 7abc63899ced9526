package dev.weft.server.check;

import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.inventory.Hardware;
import dev.weft.domain.ethernet.Capabilities;
import dev.weft.domain.ethernet.DesiredPort;
import dev.weft.domain.ethernet.FabricDriver;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.SharedSegment;
import dev.weft.domain.ethernet.FabricPreflight;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.domain.ethernet.ServerScope;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.net.VlanId;
import dev.weft.platform.site.BorderPair;
import dev.weft.platform.site.ServerNetworks;
import dev.weft.platform.site.Site;
import dev.weft.service.vpc.FabricPoolValues;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Checks one Ethernet fabric against the site file and the inventory. */
final class FabricCheck {
    private final Site site;
    private final FabricDriver driver;
    private final Fabric fabric;
    private final FabricPreflight preflight;
    private final List<Hardware> nodes;
    private final boolean knowsOwners;
    private final Report report;

    /** The switches that exist and can be read. */
    private final Set<SwitchName> readable = new HashSet<>();

    /** @param stored empty if the database could not be read */
    FabricCheck(Site site, FabricDriver driver, Optional<StoredSite> stored, Report report) {
        this.site = site;
        this.driver = driver;
        this.fabric = driver.fabric();
        this.preflight = driver.preflight();
        this.nodes = stored.map(StoredSite::hardware).orElse(List.of());
        this.knowsOwners = stored.isPresent();
        this.report = report;
    }

    void run() {
        String subject = fabric.target() + " fabric";
        report.reading(subject, () -> {
            readable.addAll(preflight.switches());
            SwitchNames names = new SwitchNames(
                    fabric, readable.stream().map(SwitchName::value).collect(toSet()));
            report.addAll(names.check(site));
            report.addAll(names.check(nodes));
            report.reading(subject, () -> report.addAll(preflight.checkFabric()));
            List<ObservedObject> seen = driver.observeAll(scope()).objects();
            seen.forEach(this::checkHold);
            checkSharedSegments(seen);
            seen.forEach(one -> checkManagementVrf(one.object()));
            seen.forEach(one -> noteUse(one.object()));
            report.reading(subject, () -> preflight.segments().forEach(this::noteUse));
            checkSwitches();
            links().forEach(this::checkLink);
            nodes.forEach(node -> report.reading("node " + node.name(), () -> checkNode(node)));
        });
    }

    private List<BorderPair.Link> links() {
        return fabric == Fabric.FRONTEND
                ? site.borderPairs().stream()
                        .flatMap(pair -> pair.links().stream())
                        .toList()
                : List.of();
    }

    private List<SharedSegment> sharedSegments() {
        return fabric == Fabric.FRONTEND && site.serverNetworks() != null
                ? segmentsOf(site.serverNetworks())
                : List.of();
    }

    private static List<SharedSegment> segmentsOf(ServerNetworks networks) {
        ServerNetworks.Provisioning provisioning = networks.provisioning();
        return List.of(
                new SharedSegment(
                        provisioning.segment(), new VlanId(provisioning.vlan()), Set.of(provisioning.dhcpRelay())),
                new SharedSegment(
                        networks.management().segment(),
                        new VlanId(networks.management().vlan()),
                        Set.of()));
    }

    /**
     * A driver reports the provider's shared segments only when it is asked about a port that needs them, so the scope
     * includes one arbitrary port.
     */
    private ReadScope scope() {
        List<ServerScope> focuses = links().stream()
                .limit(1)
                .map(link -> new Uplink(List.of(new SwitchPort(new SwitchName(link.leaf()), link.port()))))
                .map(uplink -> new FabricObject.Port(uplink, Map.of(), null, FabricObject.Port.Lacp.NONE, false))
                .map(port -> ServerScope.on(new DesiredPort(port, Set.of(), sharedSegments(), port.leaves())))
                .toList();
        return new ReadScope(Set.of(), Set.of(), Set.of(), Set.of(), focuses, false, Map.of());
    }

    private void checkHold(ObservedObject seen) {
        if (seen.object() instanceof FabricObject.UnknownState unknown) {
            readable.remove(unknown.leaf());
            report.add(
                    unknown.leaf() == null ? fabric.target() + " fabric" : "switch " + unknown.leaf(),
                    "it is " + seen.vendorState(),
                    "Resolve that, or wait until it is over, and check again.");
        }
    }

    private void checkSharedSegments(List<ObservedObject> seen) {
        List<FabricObject> held = seen.stream().map(ObservedObject::object).toList();
        sharedSegments().stream()
                .flatMap(need -> DesiredPort.unmet(need, held))
                .forEach(problem -> report.add(
                        "weft.site.server-networks", problem, "Correct the site file, or that network on the fabric."));
    }

    /** The tenants' management segments go into the VRF of the shared one, where no other subnet may overlap them. */
    private void checkManagementVrf(FabricObject object) {
        ServerNetworks networks = fabric == Fabric.FRONTEND ? site.serverNetworks() : null;
        if (networks == null
                || networks.management().vrf() == null
                || !(object instanceof FabricObject.Segment segment)) {
            return;
        }
        ServerNetworks.Management management = networks.management();
        boolean inVrf = segment.vrf().equals(management.vrf());
        if (segment.name().equals(management.segment()) && !inVrf) {
            report.add(
                    "weft.site.server-networks.management.vrf",
                    "it is " + management.vrf() + ", and " + segment.key() + " is in VRF " + segment.vrf(),
                    "Name the VRF of the shared management network.");
        }
        InterfaceAddress gateway = segment.gateway();
        if (inVrf && gateway != null && !FabricObject.Segment.isManagement(segment.name())) {
            management.tenantSubnets().stream()
                    .filter(gateway.network()::overlaps)
                    .forEach(block -> report.add(
                            "weft.site.server-networks.management.tenant-subnets",
                            block + " overlaps " + gateway.network() + " of " + segment.key(),
                            "Choose a range that is unused in VRF " + segment.vrf() + "."));
        }
    }

    /**
     * Records the pool values that an object uses. Without the database, Weft's own objects cannot be told from
     * orphans, so they are skipped. The value 1 is ignored, because an unknown VLAN or VNI reads as 1.
     */
    private void noteUse(FabricObject object) {
        boolean wefts = object.vrf().startsWith(fabric.vrfPrefix())
                || FabricObject.Segment.isManagement(object.key().name());
        if (knowsOwners || !wefts) {
            FabricPoolValues.of(object, site)
                    .filter(poolValue -> poolValue.value() > 1)
                    .forEach(poolValue ->
                            report.inUse(poolValue, object.key() + " on the " + fabric.target() + " fabric"));
        }
    }

    private void checkSwitches() {
        Set<String> withServers = new TreeSet<>();
        nodes.forEach(node ->
                node.portsOn(fabric).forEach(port -> withServers.add(port.leaf().value())));
        if (fabric == Fabric.FRONTEND) {
            site.leafPairs().forEach(withServers::addAll);
        }
        Stream.concat(withServers.stream(), links().stream().map(BorderPair.Link::leaf))
                .distinct()
                .map(SwitchName::new)
                .filter(readable::contains)
                .forEach(name -> report.reading(
                        "switch " + name,
                        () -> report.addAll(preflight.checkSwitch(
                                name, site, !sharedSegments().isEmpty() && withServers.contains(name.value())))));
    }

    private void checkLink(BorderPair.Link link) {
        SwitchName leaf = new SwitchName(link.leaf());
        boolean reachesPremises = driver.capabilities().features().contains(Capabilities.Feature.BGP_PREMISES);
        if (readable.contains(leaf)) {
            report.reading(
                    "switch " + leaf,
                    () -> Stream.concat(
                                    Stream.of(link.port()),
                                    link.premisesPorts().stream().filter(any -> reachesPremises))
                            .filter(port -> !preflight.hasPort(new SwitchPort(leaf, port)))
                            .forEach(port -> report.add(
                                    "weft.site.border-pairs",
                                    leaf + " has no port " + port,
                                    "Write the port as the switch names it.")));
        }
    }

    private void checkNode(Hardware node) {
        List<SwitchPort> ports = node.portsOn(fabric);
        List<SwitchPort> found = new ArrayList<>();
        for (SwitchPort port :
                ports.stream().filter(port -> readable.contains(port.leaf())).toList()) {
            if (preflight.hasPort(port)) {
                found.add(port);
            } else {
                report.add(
                        "node " + node.name(),
                        port.leaf() + " has no port " + port.name(),
                        "Import the node with the port that it is cabled to.");
            }
        }
        if (fabric == Fabric.FRONTEND && found.equals(ports)) {
            preflight
                    .obstacleTo(node.uplink())
                    .ifPresent(
                            obstacle -> report.add(
                                    "node " + node.name(),
                                    obstacle,
                                    "Import the node with the ports that it is cabled to, or set those ports up for a server."));
        }
    }
}
