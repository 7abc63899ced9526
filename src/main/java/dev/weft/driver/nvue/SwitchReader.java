package dev.weft.driver.nvue;

import static dev.weft.driver.nvue.SwitchConfig.keys;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.RoutedPort;
import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.FabricObject.SegmentPlacement;
import dev.weft.domain.ethernet.FabricObject.Vrf;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.domain.ethernet.Filter;
import dev.weft.domain.ethernet.Handoff;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ObservedObject.Rollout;
import dev.weft.domain.ethernet.PolicyNames;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.domain.ethernet.Routing;
import dev.weft.platform.net.Asn;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.VlanId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one switch's VRFs, segments and routed ports into the vendor-neutral model. */
record SwitchReader(SwitchConfig config) {
    static final String FAMILY = "/router/bgp/address-family/ipv4-unicast";
    static final String IMPORTS = "/router/bgp/route-import/from-evpn/route-target";
    static final String EXPORTS = "/router/bgp/route-export/to-evpn/route-target";

    /**
     * @param servers this switch's server ports, which are expected in the segments and so are not listed in their
     *     placements
     */
    List<ObservedObject> observe(ReadScope scope, Set<String> servers, Set<String> routed) {
        List<ObservedObject> all = new ArrayList<>();
        keys(config.tree().path("vrf")).stream()
                .filter(scope.vrfs()::contains)
                .map(this::vrf)
                .forEach(all::add);
        Map<Integer, Set<String>> strays = strayPorts(servers);
        GroupAcls groups = new GroupAcls(config);
        for (String name : keys(config.tree().path("interface"))) {
            JsonNode link = config.link(name);
            String vrf = config.dialect().vrfOf(link);
            if (name.matches("vlan[0-9]+")) {
                int vlan = Integer.parseInt(name.substring("vlan".length()));
                if (scope.includes(config.segmentOn(vlan), vrf)) {
                    all.add(segment(vlan, vrf, strays.getOrDefault(vlan, Set.of())));
                }
            } else if (!vrf.equals("default")
                    && (routed.contains(name) || scope.vrfs().contains(vrf))
                    && !NvueRouting.isCircuit(link)
                    && handoff(name).isEmpty()) {
                all.add(ObservedObject.settled(new RoutedPort(
                        new SwitchPort(config.name(), name),
                        vrf,
                        only(config.addressesOf(link)),
                        groups.on(name).orElseGet(() -> NvueAcl.read(config, name, "inbound")))));
            }
        }
        all.add(ObservedObject.settled(tuning()));
        return all;
    }

    private ObservedObject vrf(String name) {
        JsonNode vrf = config.tree().path("vrf").path(name);
        List<Handoff> handoffs = handoffsOf(name);
        VlanId vlan = vlanOf(name);
        Optional<Routing> routing = new NvueRouting(config, name, new PolicyNames(vlan), handoffs).read();
        long speakers = handoffs.size()
                + routing.orElse(Routing.NONE).circuits().stream()
                        .filter(circuit -> circuit.asn() != null)
                        .count();
        Set<String> leaks = Stream.concat(
                        keys(vrf.at(IMPORTS)).stream().map(target -> Vrf.IMPORT + target),
                        keys(vrf.at(EXPORTS)).stream().map(target -> Vrf.EXPORT + target))
                .filter(leak -> !leak.endsWith(" auto"))
                .collect(toSet());
        List<String> foreign = new ArrayList<>();
        if (routing.isEmpty() || vrf.at("/router/bgp/neighbor").size() != speakers) {
            List<String> sources = keys(vrf.at(FAMILY + "/route-import/from-vrf/list"));
            foreign.add(
                    "routes or neighbours of its own" + (sources.isEmpty() ? "" : ", with imports from " + sources));
        }
        List<String> nextHopVrfs = nextHopVrfs(name);
        if (!nextHopVrfs.isEmpty()) {
            foreign.add("routes into " + nextHopVrfs);
        }
        if (!Stream.of(
                        "/evpn",
                        "/router/bgp",
                        FAMILY,
                        FAMILY + "/redistribute/connected",
                        FAMILY + "/route-export/to-evpn")
                .map(vrf::at)
                .allMatch(config.dialect()::isEnabled)) {
            foreign.add("EVPN routing is off");
        }

        return new ObservedObject(
                new VrfPlacement(
                        name, config.name(), vlan, handoffs, routing.orElse(Routing.NONE), String.join("; ", foreign)),
                Rollout.SETTLED,
                "applied",
                new Vrf(name, vniOf(name), vlan, leaks));
    }

    /** The other VRFs in which this one's static routes have their next hops. */
    private List<String> nextHopVrfs(String name) {
        return config.tree().path("vrf").path(name).at("/router/static").findValuesAsText("vrf").stream()
                .filter(other -> !other.equals(name))
                .distinct()
                .toList();
    }

    /** Returns the default VRF if it takes routes from another VRF, or shares any by route target. */
    Optional<VrfPlacement> underlayLeaks() {
        JsonNode underlay = config.tree().at("/vrf/default");
        List<String> named = Stream.of(
                        nextHopVrfs("default"),
                        keys(underlay.at(FAMILY + "/route-import/from-vrf/list")),
                        keys(underlay.at(IMPORTS)),
                        keys(underlay.at(EXPORTS)))
                .flatMap(List::stream)
                .toList();
        return Optional.of(new VrfPlacement("default", config.name(), new VlanId(1), List.of(), "routes of " + named))
                .filter(any -> !named.isEmpty());
    }

    List<Handoff> handoffsOf(String vrf) {
        return config.membersOf(vrf).flatMap(link -> handoff(link).stream()).toList();
    }

    VlanId vlanOf(String vrf) {
        return new VlanId(config.tree().path("vrf").path(vrf).at("/evpn/vlan").asInt(1));
    }

    L3Vni vniOf(String vrf) {
        return new L3Vni(onlyNumber(config.tree().path("vrf").path(vrf).at("/evpn/vni")));
    }

    /** Recognises a hand-off: a tagged subinterface with one address, and a BGP neighbour in that address's subnet. */
    private Optional<Handoff> handoff(String name) {
        JsonNode link = config.link(name);
        InterfaceAddress address = only(config.addressesOf(link));
        if (address == null || NvueRouting.isCircuit(link) || !name.matches(".+\\.[0-9]+")) {
            return Optional.empty();
        }
        int dot = name.lastIndexOf('.');
        return config.tree()
                .path("vrf")
                .path(config.dialect().vrfOf(link))
                .at("/router/bgp/neighbor")
                .propertyStream()
                .filter(peer -> peer.getKey().matches("[0-9.]+")
                        && address.network().contains(Ip.of(peer.getKey()))
                        && peer.getValue().path("remote-as").asLong() > 0)
                .findFirst()
                .map(peer -> new Handoff(
                        config.name(),
                        name.substring(0, dot),
                        new VlanId(Integer.parseInt(name.substring(dot + 1))),
                        address,
                        Ip.of(peer.getKey()),
                        new Asn(peer.getValue().path("remote-as").asLong())));
    }

    private ObservedObject segment(int vlan, String vrf, Set<String> strays) {
        String name = config.segmentOn(vlan);
        List<String> gateways =
                keys(config.link("vlan" + vlan).path(config.dialect().ip).at("/vrr/address"));
        Filter filter = gateways.size() > 1
                ? new Filter.Foreign("several gateways")
                : NvueAcl.read(config, "vlan" + vlan, "outbound");
        L2Vni vni = new L2Vni(onlyNumber(config.tree().at(SwitchConfig.BRIDGE + "/vlan/" + vlan + "/vni")));
        return new ObservedObject(
                new SegmentPlacement(name, vrf, config.name(), new VlanId(vlan), filter, strays),
                Rollout.SETTLED,
                "applied",
                new Segment(name, vrf, new VlanId(vlan), vni, only(gateways)));
    }

    /**
     * Returns, by VLAN, the bridge ports that do not belong to the given servers. A peer link is left out, because it
     * carries every VLAN by design.
     */
    private Map<Integer, Set<String>> strayPorts(Set<String> servers) {
        Map<Integer, Set<String>> strays = new HashMap<>();
        config.links(link -> link.has("bridge") && !link.path("type").asText().equals("peerlink"))
                .forEach(name -> {
                    JsonNode link = config.link(name);
                    if (!servers.contains(name)
                            && keys(link.at("/bond/member")).stream().noneMatch(servers::contains)) {
                        config.vlansOf(link)
                                .forEach(vlan -> strays.computeIfAbsent(vlan, it -> new TreeSet<>())
                                        .add(name));
                    }
                });
        return strays;
    }

    /** Returns the VLANs that have a VNI and are routed in no VRF. They can still be joined to a tenant's segment. */
    Stream<ObservedObject> unroutedSegments() {
        return config.tree()
                .at(SwitchConfig.BRIDGE + "/vlan")
                .propertyStream()
                .filter(vlan -> vlan.getValue().has("vni")
                        && config.dialect()
                                .vrfOf(config.link("vlan" + vlan.getKey()))
                                .equals("default"))
                .map(vlan -> segment(Integer.parseInt(vlan.getKey()), "default", Set.of()));
    }

    /** The ports that inherit every VLAN, and so every tenant's. */
    List<String> openPorts() {
        return config.links(link -> config.inheritsAllVlans(link)
                        && !link.path("type").asText().equals("peerlink"))
                .toList();
    }

    FabricObject.Tuning tuning() {
        Dialect dialect = config.dialect();
        JsonNode roce = config.tree().at("/qos/roce");
        return new FabricObject.Tuning(
                config.name(),
                dialect.isEnabled(roce) && roce.path("mode").asText("lossless").startsWith("lossless"),
                dialect.isEnabled(config.tree().at("/router/adaptive-routing"))
                        && keys(config.tree().path("interface")).stream()
                                .filter(config::isUplink)
                                .allMatch(port ->
                                        dialect.isEnabled(config.link(port).at("/router/adaptive-routing"))));
    }

    /** Up to 5.13 a relay lists its servers itself, and from 5.14 in groups. */
    Optional<FabricObject.SharedSegment> shared(String name) {
        return keys(config.tree().at(SwitchConfig.BRIDGE + "/vlan")).stream()
                .map(Integer::parseInt)
                .filter(vlan -> config.segmentOn(vlan).equals(name))
                .findFirst()
                .map(vlan -> {
                    String svi = "vlan" + vlan;
                    JsonNode relay = config.tree()
                            .at("/service/dhcp-relay")
                            .path(config.dialect().vrfOf(config.link(svi)));
                    JsonNode servers = relay.path("interface").has(svi)
                            ? relay
                            : relay.path("server-group")
                                    .path(relay.path("downstream-interface")
                                            .path(svi)
                                            .path("server-group-name")
                                            .asText());
                    return new FabricObject.SharedSegment(
                            name,
                            new VlanId(vlan),
                            keys(servers.path("server")).stream().map(Ip::of).collect(toSet()));
                });
    }

    private static @Nullable InterfaceAddress only(List<String> addresses) {
        return addresses.size() == 1 && addresses.get(0).matches("[0-9./]+")
                ? InterfaceAddress.of(addresses.get(0))
                : null;
    }

    /** Returns the only VNI in the set. None or several read as 1, which no desired state uses. */
    private static int onlyNumber(JsonNode set) {
        return set.size() == 1 ? Integer.parseInt(keys(set).get(0)) : 1;
    }
}
