package dev.weft.sandbox.nvue;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.sim.FabricSimulator;
import dev.weft.sandbox.sim.HandMade;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Simulates what a person configures on the switches without Weft. */
record ByHand(Map<String, Switch> switches) {
    private static final String BGP =
            "'router': {'bgp': {'state': 'enabled', 'address-family': {'ipv4-unicast': {'state': 'enabled', "
                    + "'redistribute': {'connected': {'state': 'enabled'}}, 'route-export': {'to-evpn': {'state': 'enabled'}}}}}}";

    /**
     * Applies the factory configuration: no front-panel port is declared, and SSH and the API answer at every address.
     */
    static void unpack(Switch device) {
        device.byHand(Trees.of("""
                {'system': {'api': {'state': 'enabled'}, 'ssh-server': {'state': 'enabled'}, 'config': {'auto-save': {'state': 'enabled'}},
                   'control-plane': {'acl': {'acl-default-dos': {'inbound': {}}, 'acl-default-whitelist': {'inbound': {}}}}},
                 'interface': {'eth0': {'type': 'eth', 'vrf': 'mgmt'}}}"""));
    }

    /** The underlay: a loopback, two unnumbered uplinks, EVPN, and two cages that are broken out. */
    static void underlay(Switch device, int number, boolean roce) {
        String loopback = "10.255." + number / 250 + "." + (number % 250 + 1);
        device.byHand(Trees.of("""
                {'system': {'global': {'reserved': {'vlan': {'internal': {'range': '4064-4094'}}}}},
                 'evpn': {'state': 'enabled'},
                 'nve': {'vxlan': {'state': 'enabled', 'source': {'address': '%1$s'}}},
                 'bridge': {'domain': {'br_default': {'type': 'vlan-aware'}}},
                 'router': {'vrr': {'state': 'enabled'}, 'bgp': {'state': 'enabled', 'autonomous-system': %2$d, 'router-id': '%1$s'}},
                 'vrf': {'default': {'router': {'bgp': {'state': 'enabled',
                   'address-family': {'l2vpn-evpn': {'state': 'enabled'}, 'ipv4-unicast': {'state': 'enabled', 'redistribute': {'connected': {'state': 'enabled'}}}},
                   'neighbor': {'swp51': {'type': 'unnumbered', 'remote-as': 'external'}, 'swp52': {'type': 'unnumbered', 'remote-as': 'external'}}}}}},
                 'interface': {'lo': {'type': 'loopback', 'ipv4': {'address': {'%1$s/32': {}}}},
                   'swp43': {'type': 'swp', 'link': {'breakout': {'2x': {}}}}, 'swp44': {'type': 'swp', 'link': {'breakout': {'4x': {}}}},
                   'swp51': {'type': 'swp'}, 'swp52': {'type': 'swp'}}}""", loopback, 4_200_000_000L + number));
        if (roce) {
            setRoce(device, "enabled");
        }
    }

    /** What a provider adds on the leaves that have bonded servers. */
    static void multihoming(Switch device) {
        device.byHand(Trees.of("""
                {'evpn': {'multihoming': {'state': 'enabled'}},
                 'interface': {'swp51': %1$s, 'swp52': %1$s}}""", "{'evpn': {'multihoming': {'uplink': 'enabled'}}}"));
    }

    static void setRoce(Switch device, String state) {
        device.byHand(Trees.of("""
                {'qos': {'roce': {'state': '%1$s', 'mode': 'lossless'}}, 'router': {'adaptive-routing': {'state': '%1$s'}},
                 'interface': {'swp51': {'router': {'adaptive-routing': {'state': '%1$s'}}}, 'swp52': {'router': {'adaptive-routing': {'state': '%1$s'}}}}}""", state));
    }

    /**
     * Without a controller a network exists only on switches, so spare networks are put on them too, without a gateway.
     */
    void make(HandMade wanted, List<String> on) {
        for (Switch device : on.stream()
                .map(this::named)
                .filter(it -> !it.applied().path("vrf").has(wanted.vrf()))
                .toList()) {
            device.byHand(Trees.of(
                    "{'vrf': {'%s': {'evpn': {'state': 'enabled', 'vlan': %d, 'vni': {'%d': {}}}, " + BGP + "}}}",
                    wanted.vrf(),
                    wanted.firstVlan(),
                    HandMade.vniOf(wanted.firstVlan())));
            for (HandMade.Network network : wanted.networks()) {
                device.byHand(Trees.of(
                        """
                        {'bridge': {'domain': {'br_default': {'vlan': {'%1$d': {'vni': {'%2$d': {}}}}}}},
                         'interface': {'vlan%1$d': {'type': 'svi', 'vlan': %1$d, 'vrf': '%3$s', 'description': '%4$s' %5$s}}}""",
                        network.vlan(),
                        HandMade.vniOf(network.vlan()),
                        wanted.vrf(),
                        network.name(),
                        network.gateway().isEmpty()
                                ? ""
                                : ", 'ipv4': {'vrr': {'state': 'enabled', 'address': {'" + network.gateway()
                                        + "': {}}}}"));
            }
            if (wanted.handoffTag() != null) {
                int side = on.indexOf(device.name);
                device.byHand(Trees.of(
                        """
                        {'interface': {'swp49': {'type': 'swp'}, 'swp49.%1$d': {'type': 'sub', 'base-interface': 'swp49', 'vlan': %1$d, 'vrf': '%2$s', 'ipv4': {'address': {'%3$s/30': {}}}}},
                         'vrf': {'%2$s': {'router': {'bgp': {'neighbor': {'%4$s': {'type': 'numbered', 'remote-as': 65100}}}}}}}""",
                        wanted.handoffTag(), wanted.vrf(), wanted.linkAddress(side, 1), wanted.linkAddress(side, 2)));
            }
        }
    }

    /** A relay has had server groups since 5.14. */
    void relayDhcp(String network, String server) {
        switches.values()
                .forEach(device -> svis(device)
                        .filter(svi ->
                                svi.getValue().path("description").asText().equals(network))
                        .forEach(svi -> device.byHand(Trees.of(
                                device.minor < 14
                                        ? "{'service': {'dhcp-relay': {'%s': {'interface': {'%s': {}}, 'server': {'%s': {}}}}}}"
                                        : "{'service': {'dhcp-relay': {'%s': {'downstream-interface': {'%s': {'server-group-name': 'pxe'}}, 'server-group': {'pxe': {'server': {'%s': {}}, 'upstream-interface': {'swp51': {}, 'swp52': {}}}}}}}}",
                                Trees.vrfOf(svi.getValue()),
                                svi.getKey(),
                                server))));
    }

    Optional<String> tamper(String kind, @Nullable String vrf) {
        return switches.values().stream()
                .flatMap(device -> device.applied()
                        .path("interface")
                        .propertyStream()
                        .filter(link -> !link.getKey().contains(".")
                                && FabricSimulator.isChosen(Trees.vrfOf(link.getValue()), vrf)
                                && (!kind.equals("drop-acl") || link.getValue().has("acl")))
                        .map(link -> Map.entry(device, link)))
                .findFirst()
                .flatMap(found -> tamper(
                        kind,
                        found.getKey(),
                        found.getValue().getKey(),
                        found.getValue().getValue()));
    }

    /** @param link a VLAN's interface, or a routed port */
    private Optional<String> tamper(String kind, Switch device, String name, JsonNode link) {
        String vrf = Trees.vrfOf(link);
        Optional<ObjectNode> patch = Optional.ofNullable(
                switch (kind) {
                    case "stray-port" ->
                        link.has("vlan")
                                ? Trees.of(
                                        "{'interface': {'swp48': {'bridge': {'domain': {'br_default': {'access': %s}}}}}}",
                                        link.path("vlan"))
                                : Trees.of(
                                        "{'interface': {'swp48': {'vrf': '%s', 'ipv4': {'address': {'192.0.2.0/31': {}}}}}}",
                                        vrf);
                    case "route-leak" ->
                        Trees.of(
                                "{'vrf': {'%s': {'router': {'bgp': {'route-import': {'from-evpn': {'route-target': {'65000:%s': {}}}}}}}}}",
                                vrf, vniBeside(vrf));
                    case "drop-acl" -> Trees.of("{'interface': {'%s': {'acl': null}}}", name);
                    default -> null;
                });
        patch.ifPresent(device::byHand);
        return patch.map(done -> device.name + " has applied " + done);
    }

    /** Returns the VNI of another VRF that Weft created, or an arbitrary VNI if there is none. */
    private String vniBeside(String vrf) {
        return switches.values().stream()
                .flatMap(device -> device.applied().path("vrf").propertyStream())
                .filter(other -> !other.getKey().equals(vrf) && FabricSimulator.isChosen(other.getKey(), null))
                .flatMap(other -> other.getValue().at("/evpn/vni").propertyStream())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("7");
    }

    private static Stream<Map.Entry<String, JsonNode>> svis(Switch device) {
        return device.applied()
                .path("interface")
                .propertyStream()
                .filter(link -> link.getKey().startsWith("vlan"));
    }

    Switch named(String name) {
        return requireNonNull(switches.get(name), name);
    }
}
