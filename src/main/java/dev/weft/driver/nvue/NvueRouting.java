package dev.weft.driver.nvue;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.Circuit;
import dev.weft.domain.ethernet.Handoff;
import dev.weft.domain.ethernet.PolicyNames;
import dev.weft.domain.ethernet.Routing;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.Asn;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.VlanId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Converts between a VRF's {@link Routing} and the parts of a switch's configuration, each identified by its JSON
 * pointer.
 */
record NvueRouting(SwitchConfig config, String vrf, PolicyNames names, List<Handoff> handoffs) {
    /**
     * The interface description that marks a subinterface as a circuit to an on-premises network, and not a hand-off.
     */
    static final String PREMISES = "weft-premises";

    private static final String LISTS = "/router/policy/prefix-list";
    private static final String MAPS = "/router/policy/route-map";
    private static final String LEAKS = SwitchReader.FAMILY + "/route-import/from-vrf";
    private static final String REDISTRIBUTION = SwitchReader.FAMILY + "/redistribute/static";
    private static final String STATIC = "/router/static";
    private static final String POLICY = "/address-family/ipv4-unicast/policy";

    static boolean isCircuit(JsonNode link) {
        return link.path("description").asText().equals(PREMISES);
    }

    /**
     * Writes the routing into a VRF that already has its links, and has none of Weft's routing.
     *
     * @param added the hand-offs that Weft has just created, which get a default route. A hand-made hand-off keeps its
     *     existing routes
     */
    void write(Routing routing, List<Handoff> added) {
        partsOf(routing).forEach((at, part) -> config.tree().withObject(at).setAll(part));
        // With a static default route, outbound traffic does not depend on the firewall running BGP.
        added.forEach(link -> route(config.tree().withObject(inVrf(STATIC)), Cidr.ANY, link.neighbor()));
    }

    /** Removes from a hand-made VRF everything that {@link #read} counts as routing, and leaves the rest. */
    void clear() {
        Stream.concat(bindings(), Stream.of(inVrf(LEAKS), inVrf(REDISTRIBUTION)))
                .toList()
                .forEach(this::prune);
        links().map(NvueRouting::aclOf).forEach(this::prune);
        boolean keepsDefault = defaultLeadsToFirewall();
        SwitchConfig.keys(config.tree().at(inVrf(STATIC))).stream()
                .filter(prefix -> !(keepsDefault && prefix.equals(Cidr.ANY.toString())))
                .forEach(prefix -> SwitchConfig.prune(config.tree().at(inVrf("")), "router", "static", prefix));
    }

    /** Rejects routing that would replace a hand-made policy or ACL on a hand-off. */
    void requireRoomFor(Routing routing) {
        for (Handoff link : handoffs) {
            String neighbor = link.neighbor().toString();
            String group = config.tree()
                    .at(inVrf("/router/bgp/neighbor/" + neighbor + "/peer-group"))
                    .asText();
            if (routing.announced() != null
                    && Stream.of(policyOf(neighbor), inVrf("/router/bgp/peer-group/" + group + POLICY))
                            .anyMatch(at -> !config.tree().at(at).isEmpty())) {
                throw new Batch.RejectedCall(
                        false,
                        "the neighbour " + neighbor
                                + " has a policy that was made by hand, which a route filter would replace; remove it first");
            }
            if (routing.mbps() != null
                    && !config.tree().at(bindingOf(link.link())).isEmpty()) {
                throw new Batch.RejectedCall(
                        false,
                        link.link()
                                + " has an ACL that was made by hand, which a bandwidth limit would bypass; remove it first");
            }
        }
    }

    private void prune(String pointer) {
        SwitchConfig.prune(config.tree(), pointer.substring(1).split("/", -1));
    }

    void removePolicies() {
        policies().forEach(this::prune);
    }

    /** Returns the VRF's routing, or empty if the configuration is not exactly what Weft would write for it. */
    Optional<Routing> read() {
        try {
            Routing routing = new Routing(
                    config.tree().at(LISTS).has(names.own()) ? prefixes(names.own()) : null,
                    SwitchConfig.keys(config.tree().at(inVrf(LEAKS)).path("list")).stream()
                            .map(peer -> new Routing.Import(
                                    peer, new SwitchReader(config).vniOf(peer), prefixes(names.from(peer))))
                            .toList(),
                    links().filter(link -> isCircuit(config.link(link)))
                            .map(this::circuit)
                            .toList(),
                    handoffs.stream()
                            .map(link -> config.tree().at(aclOf(link.link()) + "/rule/10/action/police/rate"))
                            .filter(JsonNode::isInt)
                            .map(rate -> rate.asInt() / NvueAcl.KILOBYTES_IN_A_MEGABIT)
                            .findFirst()
                            .orElse(null));
            return Optional.of(routing).filter(it -> partsOf(it).equals(held()));
        } catch (IllegalArgumentException | NoSuchElementException notOurs) {
            return Optional.empty();
        }
    }

    private Circuit circuit(String name) {
        JsonNode link = config.link(name);
        InterfaceAddress address = InterfaceAddress.of(
                config.addressesOf(link).stream().findFirst().orElseThrow());
        Predicate<String> onLink = hop -> address.network().contains(Ip.of(hop));
        SwitchPort port =
                new SwitchPort(config.name(), link.path("base-interface").asText());
        VlanId vlan = new VlanId(link.path("vlan").asInt());
        JsonNode neighbors = config.tree().at(inVrf("/router/bgp/neighbor"));
        Optional<String> speaker =
                SwitchConfig.keys(neighbors).stream().filter(onLink).findFirst();
        if (speaker.isPresent()) {
            Ip neighbor = Ip.of(speaker.get());
            return new Circuit(
                    port,
                    vlan,
                    address,
                    neighbor,
                    new Asn(neighbors.path(speaker.get()).path("remote-as").asLong()),
                    prefixes(names.via(neighbor)));
        }
        JsonNode routes = config.tree().at(inVrf(STATIC));
        String hop = routes.valueStream()
                .flatMap(route -> SwitchConfig.keys(route.path("via")).stream())
                .filter(onLink)
                .findFirst()
                .orElseThrow();
        return new Circuit(
                port,
                vlan,
                address,
                Ip.of(hop),
                null,
                SwitchConfig.keys(routes).stream()
                        .filter(prefix -> routes.path(prefix).path("via").has(hop))
                        .map(Cidr::of)
                        .toList());
    }

    private List<Cidr> prefixes(String list) {
        return config.tree()
                .at(LISTS)
                .path(list)
                .path("rule")
                .valueStream()
                .filter(rule -> rule.path("action").asText().equals("permit"))
                .flatMap(rule -> SwitchConfig.keys(rule.path("match")).stream())
                .map(Cidr::of)
                .toList();
    }

    /** Where Weft's policies and ACLs are bound. */
    private Stream<String> bindings() {
        return Stream.concat(
                        SwitchConfig.keys(config.tree().at(inVrf("/router/bgp/neighbor"))).stream()
                                .map(this::policyOf),
                        links().map(NvueRouting::bindingOf))
                .filter(at -> config.tree().at(at).toString().contains("\"weft-"));
    }

    private boolean defaultLeadsToFirewall() {
        return SwitchConfig.keys(config.tree()
                        .at(inVrf(STATIC))
                        .path(Cidr.ANY.toString())
                        .path("via"))
                .stream()
                .allMatch(hop -> handoffs.stream()
                        .anyMatch(link -> link.neighbor().toString().equals(hop)));
    }

    /**
     * Returns the parts of the current configuration that count as routing. A hand-made network may have its own
     * policies and ACLs on its hand-off, and may lack the default route, so those are left out.
     */
    private Map<String, JsonNode> held() {
        Map<String, JsonNode> parts = Stream.of(
                        policies(),
                        bindings(),
                        links().map(NvueRouting::aclOf),
                        Stream.of(inVrf(LEAKS), inVrf(REDISTRIBUTION)))
                .flatMap(each -> each)
                .collect(toMap(at -> at, config.tree()::at));
        if (config.tree().at(inVrf(STATIC)) instanceof ObjectNode routes) {
            parts.put(
                    inVrf(STATIC), defaultLeadsToFirewall() ? routes.deepCopy().without(Cidr.ANY.toString()) : routes);
        }
        parts.values().removeIf(JsonNode::isEmpty);
        return parts;
    }

    private Map<String, ObjectNode> partsOf(Routing routing) {
        Parts parts = new Parts();
        if (routing.announced() != null) {
            allowOnly(parts, names.own(), routing.announced(), false);
            allowOnly(parts, names.defaultRoute(), List.of(Cidr.ANY), false);
            handoffs.forEach(link -> filter(parts, link.neighbor(), names.defaultRoute()));
        }
        for (Routing.Import peer : routing.imports()) {
            prefixList(parts, names.from(peer.vrf()), peer.prefixes(), true);
            // The rule also matches the source VRF, because one peer's on-premises network may overlap another peer's
            // subnets.
            permit(parts, names.imports(), names.from(peer.vrf())).put("source-vrf", peer.vrf());
            config.dialect()
                    .enable(parts.at(inVrf(LEAKS)))
                    .put("route-map", names.imports())
                    .withObjectProperty("list")
                    .putObject(peer.vrf());
        }
        for (Circuit circuit : routing.circuits()) {
            bind(parts, circuit.link(), NvueAcl.write(routing.guardOf(circuit)));
            if (circuit.asn() == null) {
                circuit.prefixes().forEach(prefix -> route(parts.at(inVrf(STATIC)), prefix, circuit.neighbor()));
                config.dialect().enable(parts.at(inVrf(REDISTRIBUTION)));
            } else {
                allowOnly(parts, names.via(circuit.neighbor()), circuit.prefixes(), true);
                filter(parts, circuit.neighbor(), names.via(circuit.neighbor()));
            }
        }
        if (routing.mbps() != null) {
            ObjectNode policer = NvueAcl.policer(routing.mbps(), config.release());
            handoffs.forEach(link -> bind(parts, link.link(), policer));
        }
        return parts.byPointer();
    }

    private record Parts(Map<String, ObjectNode> byPointer) {
        Parts() {
            this(new LinkedHashMap<>());
        }

        ObjectNode at(String pointer) {
            return byPointer.computeIfAbsent(pointer, it -> DeviceJson.object());
        }

        ObjectNode nextRule(String pointer) {
            ObjectNode rules = at(pointer).withObjectProperty("rule");
            return rules.putObject(Integer.toString(10 * (rules.size() + 1)));
        }
    }

    private static void allowOnly(Parts parts, String name, List<Cidr> prefixes, boolean orLonger) {
        prefixList(parts, name, prefixes, orLonger);
        permit(parts, name, name);
    }

    private static void prefixList(Parts parts, String name, List<Cidr> prefixes, boolean orLonger) {
        for (Cidr prefix : prefixes) {
            ObjectNode match = parts.nextRule(LISTS + "/" + name)
                    .put("action", "permit")
                    .putObject("match")
                    .putObject(prefix.toString());
            if (orLonger && prefix.size() > 1) {
                match.put("max-prefix-len", 32);
            }
        }
        parts.nextRule(LISTS + "/" + name).put("action", "deny").withObject("/match/any");
    }

    private static ObjectNode permit(Parts parts, String map, String list) {
        ObjectNode rule = parts.nextRule(MAPS + "/" + map);
        rule.withObject("/action/permit");
        return rule.putObject("match").put("type", "ipv4").put("ip-prefix-list", list);
    }

    private void filter(Parts parts, Ip neighbor, String inbound) {
        ObjectNode policy = parts.at(policyOf(neighbor.toString()));
        policy.putObject("inbound").put("route-map", inbound);
        policy.putObject("outbound").put("route-map", names.own());
    }

    /** Binds the ACL inbound only, because an ACL does not match packets that leave by a subinterface. */
    private static void bind(Parts parts, String link, ObjectNode acl) {
        parts.at(aclOf(link)).setAll(acl);
        parts.at(bindingOf(link)).putObject(NvueAcl.nameFor(link)).putObject("inbound");
    }

    private static void route(ObjectNode routes, Cidr prefix, Ip hop) {
        routes.withObjectProperty(prefix.toString())
                .put("address-family", "ipv4-unicast")
                .withObjectProperty("via")
                .putObject(hop.toString())
                .put("type", "ipv4-address");
    }

    private Stream<String> policies() {
        return Stream.of(LISTS, MAPS)
                .flatMap(kind -> SwitchConfig.keys(config.tree().at(kind)).stream()
                        .filter(name -> name.startsWith(names.prefix()))
                        .map(name -> kind + "/" + name))
                .toList()
                .stream();
    }

    private Stream<String> links() {
        return config.membersOf(vrf).filter(name -> name.contains("."));
    }

    private String inVrf(String pointer) {
        return "/vrf/" + vrf + pointer;
    }

    private String policyOf(String neighbor) {
        return inVrf("/router/bgp/neighbor/" + neighbor + POLICY);
    }

    private static String aclOf(String link) {
        return "/acl/" + NvueAcl.nameFor(link);
    }

    private static String bindingOf(String link) {
        return "/interface/" + link + "/acl";
    }
}
