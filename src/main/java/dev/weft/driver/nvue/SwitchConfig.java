package dev.weft.driver.nvue;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.SwitchName;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A switch's configuration, in its own dialect, with the look-ups that reading and editing share. */
record SwitchConfig(SwitchName name, Release release, ObjectNode tree, Operational operational) {
    static final String BRIDGE = "/bridge/domain/br_default";

    /**
     * Operational state that is not in the configuration. Each value is read from the switch when it is first needed.
     *
     * @param ports all the ports, including those that the configuration does not declare
     * @param managementAddresses the management addresses, including one assigned by DHCP
     */
    record Operational(Supplier<Set<String>> ports, Supplier<Set<String>> managementAddresses) {
        static final Operational NONE = new Operational(Set::of, Set::of);
    }

    SwitchConfig copy() {
        return new SwitchConfig(name, release, tree.deepCopy(), operational);
    }

    Dialect dialect() {
        return release.dialect();
    }

    static List<String> keys(JsonNode set) {
        return set.propertyStream().map(Map.Entry::getKey).toList();
    }

    JsonNode link(String linkName) {
        return tree.path("interface").path(linkName);
    }

    Stream<String> links(Predicate<JsonNode> test) {
        return tree
                .path("interface")
                .propertyStream()
                .filter(link -> test.test(link.getValue()))
                .map(Map.Entry::getKey)
                .toList()
                .stream();
    }

    Stream<String> membersOf(String vrf) {
        return links(link -> dialect().vrfOf(link).equals(vrf));
    }

    List<String> addressesOf(JsonNode link) {
        return keys(link.path(dialect().ip).path("address"));
    }

    /** Every address at which an interface answers, in either dialect and of either family, without its length. */
    static Stream<String> hostAddresses(JsonNode link) {
        return Stream.concat(addressesAt(link, "/address"), anycastAddresses(link));
    }

    static Stream<String> anycastAddresses(JsonNode link) {
        return addressesAt(link, "/vrr/address");
    }

    private static Stream<String> addressesAt(JsonNode link, String pointer) {
        return Stream.of("ip", "ipv4", "ipv6")
                .flatMap(family -> keys(link.path(family).at(pointer)).stream())
                .filter(address -> address.contains("/"))
                .map(address -> address.substring(0, address.indexOf('/')))
                .filter(address -> !address.startsWith("127.") && !address.equals("::1"));
    }

    /** The default VRF's BGP neighbours that are on this port, by the port's name or by an address in its subnet. */
    List<String> underlayPeersOn(String port) {
        List<Cidr> subnets = addressesOf(link(port)).stream()
                .filter(address -> address.matches("[0-9./]+"))
                .map(address -> InterfaceAddress.of(address).network())
                .toList();
        return keys(tree.at("/vrf/default/router/bgp/neighbor")).stream()
                .filter(peer -> peer.equals(port)
                        || (peer.matches("[0-9.]+")
                                && subnets.stream().anyMatch(subnet -> subnet.contains(Ip.of(peer)))))
                .toList();
    }

    boolean hasSubinterfaces(String port) {
        return links(link -> link.path("base-interface").asText().equals(port))
                .findAny()
                .isPresent();
    }

    boolean isBrokenOut(String port) {
        return keys(link(port).at("/link/breakout")).stream().anyMatch(mode -> mode.matches("[2-9]x.*"));
    }

    /** A segment's name is the description of its SVI, or the SVI's own name if it has no description. */
    String segmentOn(int vlan) {
        return link("vlan" + vlan).path("description").asText("vlan" + vlan);
    }

    Set<Integer> vlansOf(JsonNode link) {
        JsonNode member = link.at(BRIDGE);
        Stream<String> listed = member.has("access")
                ? Stream.of(member.get("access").asText())
                : Stream.concat(
                        keys(member.path("vlan")).stream(),
                        Stream.of(member.path("untagged").asText("")));
        return listed.flatMap(list -> Stream.of(list.split(",")))
                .filter(item -> item.matches("[0-9-]+"))
                .map(Range::of)
                .flatMap(range -> IntStream.rangeClosed((int) range.first(), (int) range.last())
                        .boxed())
                .collect(toCollection(TreeSet::new));
    }

    /** Returns the interface's untagged VLAN, or 0 if it has none. */
    static int untaggedOn(JsonNode link) {
        JsonNode member = link.at(BRIDGE);
        return member.path(member.has("access") ? "access" : "untagged").asInt();
    }

    /** A port in the bridge that names no VLAN inherits them all. */
    boolean inheritsAllVlans(JsonNode link) {
        JsonNode member = link.at(BRIDGE);
        return link.has("bridge")
                && !member.has("access")
                && (member.path("vlan").isEmpty() || member.path("vlan").has("all"));
    }

    Optional<String> bondOf(String port) {
        return links(link -> link.at("/bond/member").has(port)).findFirst();
    }

    /** Whether the underlay runs over this port. */
    boolean isUplink(String port) {
        JsonNode link = link(port);
        return port.startsWith("swp")
                && !port.contains(".")
                && (tree.at("/vrf/default/router/bgp/neighbor").has(port)
                        || (dialect().vrfOf(link).equals("default")
                                && !addressesOf(link).isEmpty()));
    }

    /** Removes what is at the path, and the parents that this leaves empty. Only for paths whose parents mean nothing when empty. */
    static void prune(JsonNode node, String... path) {
        if (node instanceof ObjectNode object && object.has(path[0])) {
            if (path.length > 1) {
                prune(object.get(path[0]), Arrays.copyOfRange(path, 1, path.length));
            }
            if (path.length == 1 || object.get(path[0]).isEmpty()) {
                object.remove(path[0]);
            }
        }
    }
}
