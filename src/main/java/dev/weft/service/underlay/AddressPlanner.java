package dev.weft.service.underlay;

import static dev.weft.platform.net.InvalidValue.required;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.Asn;
import dev.weft.platform.net.CableEndpoint;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Community;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.VlanId;
import dev.weft.service.underlay.FabricLayout.Attachment;
import dev.weft.service.underlay.FabricLayout.Cable;
import dev.weft.service.underlay.FabricLayout.Link;
import dev.weft.service.underlay.FabricLayout.Role;
import dev.weft.service.underlay.FabricLayout.Router;
import dev.weft.service.underlay.FabricLayout.Segment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Assigns ASNs, addresses and communities to an Ethernet fabric whose cables are planned. An earlier plan's assignments
 * are kept, and the rest get free values.
 */
final class AddressPlanner {
    private static final long LAST_ASN = 4_294_967_294L;

    private final Design design;
    private final List<Cable> cables;
    private final Map<String, Router> oldRouters;
    private final Map<CableEndpoint, Ip> oldLinks;
    private final Map<CableEndpoint, Attachment> oldServers;
    private final Map<CableEndpoint, CableEndpoint> leafPorts;
    private final Set<Ip> taken = new HashSet<>();
    private final Map<String, Router> routers = new LinkedHashMap<>();
    private final List<Segment> segments = new ArrayList<>();
    private int numbered;

    AddressPlanner(Design design, List<Cable> cables, FabricLayout earlier) {
        this.design = design;
        this.cables = cables;
        this.oldRouters = earlier.switches().stream().collect(toMap(Router::name, router -> router));
        this.oldLinks = earlier.links().stream()
                .collect(toMap(
                        link -> new CableEndpoint(link.spine(), link.spinePort()),
                        link -> link.spineAddress().ip()));
        this.oldServers =
                earlier.servers().stream().collect(toMap(it -> new CableEndpoint(it.server(), it.port()), it -> it));
        this.leafPorts = cables.stream().filter(Cable::toServer).collect(toMap(Cable::lower, Cable::upper));
        this.numbered = oldRouters.size();
        earlier.switches().forEach(router -> taken.add(router.loopback().ip()));
        taken.addAll(oldLinks.values());
        earlier.servers()
                .forEach(it -> taken.addAll(List.of(it.gateway(), it.address().ip())));
    }

    FabricLayout blueprint(List<Rack> racks) {
        number(design.spines(), "spines", Role.SPINE, design.spineNames());
        number(design.leaves(), "leaves", Role.LEAF, design.leafNames());
        List<Link> links = links();
        List<Segment> rails =
                design.rails() == null ? List.of() : design.rails().on(design.leafNames(), "rails");
        segments.addAll(rails);
        List<Attachment> servers =
                racks.stream().flatMap(rack -> attach(rack, rails).stream()).toList();
        requireOnce(
                routers.values().stream().map(router -> "AS " + router.asn()), "leaves.firstAsn", " is a spine's too");
        requireOnce(
                segments.stream().map(it -> "VLAN " + it.vlan() + " on " + it.leaf()), "servers", " is planned twice");
        return new FabricLayout(design, List.copyOf(routers.values()), links, List.copyOf(segments), servers, cables);
    }

    private static void requireOnce(Stream<String> values, String field, String complaint) {
        Set<String> seen = new HashSet<>();
        values.filter(value -> !seen.add(value)).findFirst().ifPresent(value -> {
            throw new InvalidValue(field, value + complaint);
        });
    }

    private void number(Tier tier, String field, Role role, List<String> names) {
        long firstAsn = required(tier.firstAsn(), field + ".firstAsn").value();
        if (firstAsn + names.size() - 1 > LAST_ASN) {
            throw new Refusal(
                    Problem.POOL_EXHAUSTED,
                    field + ".firstAsn",
                    names.size() + " switches need as many ASNs, so the first is at most "
                            + (LAST_ASN - names.size() + 1));
        }
        String pool = field + ".loopbacks";
        BlockAllocator loopbacks = new BlockAllocator(
                pool, List.of(required(tier.loopbacks(), pool)), 32, names.size(), "loopbacks", taken);
        Community first = design.communities().firstSwitch();
        for (int i = 0; i < names.size(); i++) {
            Router old = oldRouters.get(names.get(i));
            routers.put(
                    names.get(i),
                    new Router(
                            names.get(i),
                            role,
                            new Asn(firstAsn + i),
                            new InterfaceAddress(
                                    loopbacks.keepOrTake(
                                            old == null ? null : old.loopback().ip()),
                                    32),
                            old == null ? new Community(first.high() + numbered++, first.low()) : old.community()));
        }
    }

    private List<Link> links() {
        List<Cable> trunks = cables.stream().filter(cable -> !cable.toServer()).toList();
        List<Cidr> pools = Stream.concat(
                        Stream.of(required(design.linkPool(), "linkPool")), design.moreLinkPools().stream())
                .toList();
        BlockAllocator pairs = new BlockAllocator("linkPool", pools, 31, trunks.size(), "links", taken);
        return trunks.stream()
                .map(cable -> {
                    Ip even = pairs.keepOrTake(oldLinks.get(cable.upper()));
                    return new Link(
                            cable.upper().device(),
                            cable.lower().device(),
                            new InterfaceAddress(even, 31),
                            new InterfaceAddress(even.plus(1), 31),
                            requireNonNull(routers.get(cable.upper().device())).asn(),
                            requireNonNull(routers.get(cable.lower().device())).asn(),
                            cable.upper().port(),
                            cable.lower().port());
                })
                .toList();
    }

    private List<Attachment> attach(Rack rack, List<Segment> rails) {
        Cidr pool = rack.group().pool();
        Vlans own = rack.group().vlans();
        if (pool != null) {
            BlockAllocator pairs =
                    new BlockAllocator(rack.field() + ".pool", List.of(pool), 31, rack.cables(), "server links", taken);
            return rack.drops()
                    .map(drop -> {
                        Attachment old = oldServers.get(drop.server());
                        Ip even = pairs.keepOrTake(old == null || old.vlan() != null ? null : old.gateway());
                        return attachment(drop, new InterfaceAddress(even.plus(1), 31), even, null);
                    })
                    .toList();
        }
        if (own != null) {
            List<Segment> its = own.on(rack.leaves(), rack.field() + ".vlans");
            segments.addAll(its);
            return inSegments(rack, its, rack.field() + ".vlans.firstSubnet");
        }
        boolean onRails = !rails.isEmpty() && (rack.railed() || design.leaves().perStripe() == null);
        return onRails ? inSegments(rack, rails, "rails.firstSubnet") : List.of();
    }

    /**
     * Assigns addresses in the leaves' subnets. The subnets of a server's leaves get the same servers in the same
     * order, so the server has the same host number in all of them.
     */
    private List<Attachment> inSegments(Rack rack, List<Segment> its, String field) {
        Map<String, Segment> byLeaf = its.stream().collect(toMap(Segment::leaf, segment -> segment));
        its.forEach(segment -> taken.add(segment.gateway()));
        return rack.drops()
                .map(drop -> {
                    Segment segment = requireNonNull(byLeaf.get(drop.leaf()));
                    Attachment old = oldServers.get(drop.server());
                    Ip host = old != null
                                    && segment.subnet().hasHost(old.address().ip())
                            ? old.address().ip()
                            : freeHost(segment, field);
                    return attachment(
                            drop,
                            new InterfaceAddress(host, segment.subnet().length()),
                            segment.gateway(),
                            segment.vlan());
                })
                .toList();
    }

    private Ip freeHost(Segment segment, String field) {
        for (Ip host = segment.subnet().first().plus(1); segment.subnet().hasHost(host); host = host.plus(1)) {
            if (taken.add(host)) {
                return host;
            }
        }
        long ports = leafPorts.values().stream()
                .filter(port -> port.device().equals(segment.leaf()))
                .count();
        throw new Refusal(
                Problem.POOL_EXHAUSTED,
                field,
                "the %d server ports of %s and their gateway need a /%d, and have %s"
                        .formatted(ports, segment.leaf(), Long.numberOfLeadingZeros(ports + 2) - 32, segment.subnet()));
    }

    private Attachment attachment(Rack.Drop drop, InterfaceAddress address, Ip gateway, @Nullable VlanId vlan) {
        String leafPort = requireNonNull(leafPorts.get(drop.server())).port();
        return new Attachment(
                drop.server().device(), drop.server().port(), drop.leaf(), leafPort, address, gateway, vlan);
    }
}
