package dev.weft.driver.nvue;

import static dev.weft.driver.nvue.SwitchConfig.keys;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the routing that every EVPN fabric has, whether Weft or a person wrote it, and which keeps each VRF and VNI
 * to itself. Whether a server has a port in it is judged by {@link PortUses}.
 */
final class PlainRouting {
    private static final String ON = "(state|enable) \\w+";
    private static final String SESSION =
            "(type \\w+|remote-as \\w+|peer-group \\S+|(description|password|timers|bfd) .*"
                    + "|address-family (l2vpn-evpn|ipv4-unicast) (" + ON
                    + "|policy outbound route-map weft-underlay-export))";
    private static final Pattern EVERYWHERE = Pattern.compile(String.join(
            "|",
            "system global (reserved vlan (internal range|l3-vni-vlan (begin|end)) [0-9-]+|(anycast-mac|anycast-id|fabric-mac|system-mac) \\S+)",
            "(evpn|evpn multihoming|nve vxlan|router vrr|router bgp) " + ON,
            "nve vxlan (source address|arp-nd-suppress) \\S+",
            "bridge domain br_default( type vlan-aware| vlan)?",
            "router bgp ((autonomous-system|router-id) \\S+|graceful-restart .*)",
            "vrf default router bgp (" + ON + "|neighbor|path-selection multipath aspath-ignore \\w+|peer-group \\S+ "
                    + SESSION + ")",
            "vrf default router bgp address-family (l2vpn-evpn|ipv4-unicast( redistribute connected)?) " + ON,
            "vrf default router bgp address-family ipv4-unicast (multipaths ebgp [0-9]+|network [0-9.]+/32)",
            "router policy prefix-list weft-underlay-own rule [0-9]+ (action permit|match [0-9./]+)",
            "router policy route-map weft-underlay-export rule [0-9]+ (action permit|set community \\S+"
                    + "|match (type ipv4|ip-prefix-list weft-underlay-own))",
            "interface lo (type loopback|ip(v4)? address [0-9./]+)",
            "interface swp[0-9s]+ evpn multihoming uplink \\w+"));
    private static final Pattern PEER = Pattern.compile("vrf default router bgp neighbor (\\S+) " + SESSION);
    private static final Pattern LINK = Pattern.compile("interface (swp[0-9s]+) ip(v4)? address [0-9./]+");
    private static final Pattern GATEWAY = Pattern.compile("bridge domain br_default vlan ([0-9]{1,4})"
            + "|interface vlan([0-9]{1,4}) (?:type svi|vlan \\2|ip(?:v4)? address [0-9./]+)"
            + "|interface swp[0-9s]+ bridge domain br_default access ([0-9]{1,4})");
    private static final Pattern IN_VRF = Pattern.compile(
            "vrf (\\S+) (router bgp (autonomous-system|router-id) \\S+" + "|loopback ip(v4)? address [0-9./]+)");
    private static final Pattern ON_SVI = Pattern.compile("interface (vlan[0-9]+) (base-interface br_default"
            + "|ip(v4)? (address [0-9./]+|vrr (mac-address \\S+|state up|vrr-state up)))");
    private static final Pattern RELAY = Pattern.compile(
            "service dhcp-relay (\\S+) (?:(?:server-group \\S+ )?server [0-9.]+"
                    + "|(?:interface|downstream-interface|server-group \\S+ upstream-interface) (\\S+)(?: server-group-name \\S+)?)");

    private final SwitchConfig config;
    private final Set<String> peersOnPorts;

    PlainRouting(SwitchConfig config) {
        this.config = config;
        this.peersOnPorts = keys(config.tree().path("interface")).stream()
                .filter(config::isUplink)
                .flatMap(port -> config.underlayPeersOn(port).stream())
                .collect(toSet());
    }

    boolean includes(String line) {
        return EVERYWHERE.matcher(line).matches()
                || has(PEER, line, match -> peersOnPorts.contains(match.group(1)))
                || has(LINK, line, match -> vrfOf(match.group(1)).equals("default"))
                || has(GATEWAY, line, this::isUnderlayGateway)
                || has(IN_VRF, line, match -> isHandMade(match.group(1)))
                || has(ON_SVI, line, match -> isHandMade(vrfOf(match.group(1))))
                || has(RELAY, line, match -> staysInVrf(match.group(1), match.group(2)));
    }

    private static boolean has(Pattern pattern, String line, Predicate<Matcher> condition) {
        Matcher match = pattern.matcher(line);
        return match.matches() && condition.test(match);
    }

    /** An underlay plan can give a leaf's servers a gateway in the default VRF, on a VLAN that has no VNI. */
    private boolean isUnderlayGateway(Matcher match) {
        String vlan = Objects.requireNonNullElse(match.group(1), Objects.toString(match.group(2), match.group(3)));
        return config.segmentOn(Integer.parseInt(vlan)).equals("underlay-" + vlan)
                && vrfOf("vlan" + vlan).equals("default")
                && config.tree().at(SwitchConfig.BRIDGE + "/vlan/" + vlan).isEmpty();
    }

    /** A DHCP relay hears its server's replies on the uplinks. */
    private boolean staysInVrf(String vrf, @Nullable String link) {
        return isHandMade(vrf) && (link == null || vrfOf(link).equals(vrf) || config.isUplink(link));
    }

    private boolean isHandMade(String vrf) {
        return !vrf.equals("default")
                && !Fabric.isWeftsVrf(vrf)
                && config.tree().path("vrf").has(vrf);
    }

    private String vrfOf(String link) {
        return config.dialect().vrfOf(config.link(link));
    }
}
