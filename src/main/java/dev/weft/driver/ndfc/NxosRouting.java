package dev.weft.driver.ndfc;

import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.Circuit;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.domain.ethernet.Handoff;
import dev.weft.domain.ethernet.PolicyNames;
import dev.weft.domain.ethernet.Routing;
import dev.weft.platform.net.Asn;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.SwitchPort;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Converts between a VRF's {@link Routing} and the NX-OS commands in its attachment's free-form configuration. In NDFC,
 * both circuits and hand-offs are VRF-Lite links, so only these commands tell them apart.
 */
record NxosRouting(Asn fabric) {
    private static final long TWO_BYTES = 65_535;
    private static final long AS_TRANS = 23_456;

    private static final String DEFAULT_ROUTE = "ip route 0.0.0.0/0 ";

    /** Only the hand-offs get a default route. NDFC's own setting would give one to the circuits too. */
    String write(VrfPlacement placement) {
        List<String> lines = policy(placement);
        if (!placement.handoffs().isEmpty()) {
            lines.add("vrf context " + placement.vrf());
            placement.handoffs().forEach(link -> lines.add("  " + DEFAULT_ROUTE + link.neighbor()));
        }
        return String.join("\n", lines);
    }

    /**
     * Like {@link #write}, but a hand-made VRF keeps its existing default routing. It gets default routes in the text
     * only if the text has them already, or if it has a circuit and so cannot use NDFC's own default routes.
     *
     * @param held the attachment's current free-form text
     */
    String rewrite(VrfPlacement placement, String held) {
        boolean routed = Fabric.isWeftsVrf(placement.vrf())
                || held.contains(DEFAULT_ROUTE)
                || !placement.routing().circuits().isEmpty();
        return routed ? write(placement) : String.join("\n", policy(placement));
    }

    /** Returns the address ranges that this routing connects the VRF to, other than those beyond the firewall. */
    static List<Cidr> remoteRanges(Routing routing) {
        return Stream.concat(
                        routing.imports().stream().flatMap(peer -> peer.prefixes().stream()),
                        routing.circuits().stream()
                                .flatMap(link ->
                                        Stream.concat(Stream.of(link.address().network()), link.prefixes().stream())))
                .toList();
    }

    /**
     * Finds an unwanted route in the running configuration: an import that the placement lacks, or a default route to
     * one of its circuits.
     */
    Optional<String> strayRoute(VrfPlacement placement, NxosConfig running) {
        NxosConfig vrf = running.section("vrf context " + placement.vrf());
        List<String> own = NxosAcl.lines(write(placement));
        Stream<String> imports = vrf.section("address-family ipv4 unicast").lines().stream()
                .filter(line -> line.matches("route-target (import|both) [0-9].*") && !own.contains(line));
        Stream<String> defaults = placement.routing().circuits().stream()
                .map(link -> DEFAULT_ROUTE + link.neighbor())
                .filter(vrf.lines()::contains);
        return Stream.concat(imports, defaults).findFirst().map(NxosConfig::alsoRuns);
    }

    private List<String> policy(VrfPlacement placement) {
        Routing routing = placement.routing();
        PolicyNames names = new PolicyNames(placement.vlan());
        List<String> lines = new ArrayList<>();
        if (!routing.imports().isEmpty()) {
            leak(lines, placement, names);
        }
        for (Circuit circuit : routing.circuits()) {
            String name = names.via(circuit.neighbor());
            prefixList(lines, name, circuit.prefixes(), true);
            lines.add(NxosAcl.write(name, routing.guardOf(circuit), circuit.link(), "in"));
        }
        if (routing.announced() != null) {
            prefixList(lines, names.own(), routing.announced(), false);
            prefixList(lines, names.defaultRoute(), List.of(Cidr.ANY), false);
            lines.addAll(List.of("router bgp " + fabric, "  vrf " + placement.vrf()));
            placement.handoffs().forEach(link -> filter(lines, link.neighbor(), names.defaultRoute(), names));
            routing.circuits().forEach(link -> filter(lines, link.neighbor(), names.via(link.neighbor()), names));
        }
        return lines;
    }

    /** An import map also applies to the VRF's own EVPN routes, so it ends by permitting everything else. */
    private void leak(List<String> lines, VrfPlacement placement, PolicyNames names) {
        List<String> targets = new ArrayList<>();
        int sequence = 0;
        for (Routing.Import peer : placement.routing().imports()) {
            String name = names.from(peer.vrf());
            // This is the route target that NX-OS derives automatically for the peer's exports.
            String target = (fabric.value() > TWO_BYTES ? AS_TRANS : fabric.value()) + ":" + peer.vni();
            prefixList(lines, name, peer.prefixes(), true);
            sequence += 20;
            lines.addAll(List.of(
                    "ip extcommunity-list standard " + name + " seq 5 permit rt " + target,
                    "route-map " + names.imports() + " permit " + (sequence - 10),
                    "  match ip address prefix-list " + name,
                    "  match extcommunity " + name,
                    "route-map " + names.imports() + " deny " + sequence,
                    "  match extcommunity " + name));
            targets.addAll(List.of("    route-target import " + target, "    route-target import " + target + " evpn"));
        }
        lines.addAll(List.of(
                "route-map " + names.imports() + " permit 65535",
                "vrf context " + placement.vrf(),
                "  address-family ipv4 unicast"));
        lines.addAll(targets);
        lines.addAll(List.of("    import map " + names.imports(), "    import vrf advertise-vpn"));
    }

    private static void prefixList(List<String> lines, String name, List<Cidr> prefixes, boolean orLonger) {
        int sequence = 5;
        for (Cidr prefix : prefixes) {
            lines.add("ip prefix-list " + name + " seq " + sequence + " permit " + prefix
                    + (orLonger && prefix.size() > 1 ? " le 32" : ""));
            sequence += 5;
        }
        lines.add("ip prefix-list " + name + " seq " + sequence + " deny 0.0.0.0/0 le 32");
    }

    private static void filter(List<String> lines, Ip neighbor, String inbound, PolicyNames names) {
        lines.addAll(List.of(
                "    neighbor " + neighbor,
                "      address-family ipv4 unicast",
                "        prefix-list " + inbound + " in",
                "        prefix-list " + names.own() + " out"));
    }

    /**
     * Parses free-form text. Returns empty if the text differs from what {@link #write} produces, other than in
     * spacing. The default routes may be missing, as they are in a VRF that uses NDFC's own.
     *
     * @param plain the placement with every VRF-Lite link treated as a hand-off
     */
    Optional<VrfPlacement> read(VrfPlacement plain, String freeform) {
        List<String> lines = NxosAcl.lines(freeform);
        if (lines.isEmpty()) {
            return Optional.of(plain);
        }
        try {
            return Optional.of(parse(plain, lines))
                    .filter(parsed -> Stream.of(write(parsed), String.join("\n", policy(parsed)))
                            .map(NxosAcl::lines)
                            .anyMatch(lines::equals));
        } catch (IllegalArgumentException notOurs) {
            return Optional.empty();
        }
    }

    private static VrfPlacement parse(VrfPlacement plain, List<String> lines) {
        PolicyNames names = new PolicyNames(plain.vlan());
        Map<String, List<Cidr>> lists = new HashMap<>();
        matches(lines, "ip prefix-list (\\S+) seq [0-9]+ (permit|deny) (\\S+).*")
                .forEach(line -> {
                    List<Cidr> list = lists.computeIfAbsent(line.group(1), name -> new ArrayList<>());
                    if (line.group(2).equals("permit")) {
                        list.add(Cidr.of(line.group(3)));
                    }
                });
        List<Routing.Import> imports = matches(
                        lines, "ip extcommunity-list standard " + names.from("(\\S+)") + " .*:([0-9]+)")
                .map(line -> new Routing.Import(
                        line.group(1),
                        new L3Vni(Integer.parseInt(line.group(2))),
                        lists.getOrDefault(names.from(line.group(1)), List.of())))
                .toList();
        List<Handoff> handoffs = new ArrayList<>();
        List<Circuit> circuits = new ArrayList<>();
        for (Handoff link : plain.handoffs()) {
            List<Cidr> beyond = lists.get(names.via(link.neighbor()));
            if (beyond == null) {
                handoffs.add(link);
            } else {
                circuits.add(new Circuit(
                        new SwitchPort(link.leaf(), link.port()),
                        link.tag(),
                        link.address(),
                        link.neighbor(),
                        link.neighborAsn(),
                        beyond));
            }
        }
        return new VrfPlacement(
                plain.vrf(),
                plain.leaf(),
                plain.vlan(),
                handoffs,
                new Routing(lists.get(names.own()), imports, circuits, null),
                plain.foreign());
    }

    private static Stream<Matcher> matches(List<String> lines, String pattern) {
        return lines.stream().map(Pattern.compile(pattern)::matcher).filter(Matcher::matches);
    }
}
