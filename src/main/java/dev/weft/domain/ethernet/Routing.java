package dev.weft.domain.ethernet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.Rule;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A VRF's routing on a border leaf, in addition to its hand-off.
 *
 * @param announced the only prefixes that are announced to the firewall and to on-premises networks. With this filter,
 *     only a default route is accepted from the firewall. Null means that no routes are filtered
 * @param imports the routes leaked from other VRFs. An import without prefixes is dropped, because on some switches an
 *     empty prefix list matches everything
 * @param mbps the bandwidth limit on what the VRF receives over the hand-off
 */
public record Routing(
        @Nullable List<Cidr> announced,
        List<Import> imports,
        List<Circuit> circuits,
        @Nullable Integer mbps) {
    public static final Routing NONE = new Routing(null, List.of(), List.of(), null);

    /** Routes leaked from another VRF on the same leaf: these prefixes, and the host routes inside them. */
    public record Import(String vrf, L3Vni vni, List<Cidr> prefixes) {
        public Import {
            prefixes = Cidr.inOrder(prefixes);
        }
    }

    public Routing {
        if (announced == null && !circuits.isEmpty()) {
            throw new InvalidValue("routes to on-premises networks need a route filter");
        }
        announced = announced == null ? null : Cidr.inOrder(announced);
        imports = imports.stream()
                .filter(peer -> !peer.prefixes().isEmpty())
                .sorted(Comparator.comparing(Import::vrf))
                .toList();
        circuits = circuits.stream().sorted(Comparator.comparing(Circuit::link)).toList();
    }

    /**
     * Returns the ACL that limits where packets from a circuit may go. Without it, they could follow the routes to a
     * peered VPC.
     */
    public Filter.Entries guardOf(Circuit circuit) {
        return new Filter.Entries(Stream.concat(
                        Stream.of(circuit.address().network()), requireNonNull(announced).stream())
                .map(own -> new Filter.Entry(
                        new Rule(Rule.Action.ALLOW, Rule.Protocol.ANY, Cidr.ANY, own, null, null), false))
                .toList());
    }

    String details() {
        return (announced == null ? "" : ", announces " + announced)
                + imports.stream()
                        .map(peer -> ", imports " + peer.prefixes() + " from " + peer.vrf())
                        .collect(joining())
                + circuits.stream()
                        .map(circuit -> ", premises " + circuit.prefixes() + " on " + circuit.link())
                        .collect(joining())
                + (mbps == null ? "" : ", limit " + mbps + " Mbit/s inbound");
    }
}
