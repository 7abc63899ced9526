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
 * What a VRF does on a border leaf, beyond its hand-off.
 *
 * @param announced all that the firewall and the premises are told of, while only a default route is taken from the
 *     firewall; null filters nothing
 * @param imports only those with a prefix are kept, since on some switches an empty list matches everything
 * @param mbps the limit on what the VRF receives over the hand-off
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
            throw new InvalidValue("routes to premises need a route filter");
        }
        announced = announced == null ? null : Cidr.inOrder(announced);
        imports = imports.stream()
                .filter(peer -> !peer.prefixes().isEmpty())
                .sorted(Comparator.comparing(Import::vrf))
                .toList();
        circuits = circuits.stream().sorted(Comparator.comparing(Circuit::link)).toList();
    }

    /** Where packets that arrive on a circuit may go. Without this they could follow the routes to a peer. */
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
