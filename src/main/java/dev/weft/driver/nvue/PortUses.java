package dev.weft.driver.nvue;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Lists the uses of one switch's ports that neither a server's port nor a routed port shows.
 *
 * @param servers the servers' frontend ports, whose bridge membership and own bond are reported elsewhere
 */
record PortUses(SwitchConfig config, Map<SwitchPort, Uplink> servers) {
    Stream<FabricObject.PortUse> all() {
        return SwitchConfig.keys(config.tree().path("interface")).stream().flatMap(this::through);
    }

    /** Returns the uses that one interface makes of ports: of itself, of its parent, or of its members. */
    private Stream<FabricObject.PortUse> through(String name) {
        JsonNode link = config.link(name);
        List<FabricObject.PortUse> uses = new ArrayList<>();
        List<String> members = SwitchConfig.keys(link.at("/bond/member"));
        members.stream()
                .filter(member -> !isOwnBond(name, member))
                .forEach(member -> uses.add(use(member, "is in the bond " + name, link)));
        if (name.contains(".")) {
            portsBehind(name.substring(0, name.indexOf('.')))
                    .forEach(port -> uses.add(use(port, "has the subinterface " + name, link)));
        } else if (isRoutedInUnderlay(name, link)) {
            portsBehind(name).forEach(port -> uses.add(use(port, "is routed in the default VRF", link)));
        } else if (!members.isEmpty() && !config.dialect().vrfOf(link).equals("default")) {
            members.forEach(member -> uses.add(use(
                    member,
                    "is routed through " + name + " in VRF " + config.dialect().vrfOf(link),
                    link)));
        }
        if (name.startsWith("swp")
                && link.has("bridge")
                && (!servers.containsKey(portNamed(name)) || config.bondOf(name).isPresent())) {
            uses.add(use(name, "is in the bridge", link));
        }
        return uses.stream();
    }

    private boolean isOwnBond(String bond, String member) {
        Uplink uplink = servers.get(portNamed(member));
        return uplink != null
                && PortEditor.ownBond(config, uplink, member)
                        .filter(bond::equals)
                        .isPresent();
    }

    private boolean isRoutedInUnderlay(String name, JsonNode link) {
        return config.dialect().vrfOf(link).equals("default")
                && (SwitchConfig.hostAddresses(link).findAny().isPresent()
                        || config.tree().at("/vrf/default/router/bgp/neighbor").has(name));
    }

    private Stream<String> portsBehind(String name) {
        return name.startsWith("swp")
                ? Stream.of(name)
                : SwitchConfig.keys(config.link(name).at("/bond/member")).stream();
    }

    private FabricObject.PortUse use(String port, String use, JsonNode link) {
        Stream<Integer> vlans = config.inheritsAllVlans(link)
                ? SwitchConfig.keys(config.tree().at(SwitchConfig.BRIDGE + "/vlan")).stream()
                        .map(Integer::parseInt)
                : config.vlansOf(link).stream();
        return new FabricObject.PortUse(
                portNamed(port), use, vlans.map(config::segmentOn).collect(toCollection(TreeSet::new)));
    }

    private SwitchPort portNamed(String name) {
        return new SwitchPort(config.name(), name);
    }
}
