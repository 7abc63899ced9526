package dev.weft.driver.ndfc;

import dev.weft.domain.ethernet.ObservedObject.Rollout;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Ip;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The services that a switch itself exposes at its gateway addresses. By default, NX-OS answers SSH and NX-API at every
 * address that it has, in every VRF. Restricting that is the provider's configuration, so Weft checks it and never
 * writes it.
 *
 * @param opening describes a service that any tenant can reach, if there is one
 * @param admins the sources that may open a VTY session. The VTY access list ignores VRFs, so a tenant with such an
 *     address may open one too
 */
record SwitchServices(Optional<String> opening, List<Cidr> admins, boolean closedToIpv6, boolean relaysDhcp) {
    private static final Pattern ACCESS_CLASS = Pattern.compile("access-class (\\S+) in");
    private static final Pattern IPV6_ACCESS_CLASS = Pattern.compile("ipv6 access-class (\\S+) in");
    private static final Pattern ENTRY = Pattern.compile("[0-9]+ (permit|deny) (\\S+) (\\S+) (\\S+).*");

    static SwitchServices of(NxosConfig running) {
        Optional<String> list = matches(running.section("line vty"), ACCESS_CLASS)
                .map(line -> line.group(1))
                .findFirst();
        List<Matcher> entries = list.stream()
                .flatMap(name -> matches(running.section("ip access-list " + name), ENTRY))
                .toList();
        // Denials and destinations are left out, which can only make the list seem wider than it is.
        List<Cidr> admins = entries.stream()
                .filter(entry ->
                        entry.group(1).equals("permit") && !entry.group(2).matches("udp|icmp"))
                .map(entry -> source(entry.group(3), entry.group(4)))
                .toList();
        Optional<String> ssh;
        if (list.isEmpty()) {
            ssh = Optional.of("SSH: \"line vty\" has no access-class. Add one that permits only your admins' ranges");
        } else if (entries.isEmpty() || admins.contains(Cidr.ANY)) {
            ssh = Optional.of("SSH: the VTY access list " + list.get()
                    + (entries.isEmpty() ? " has no entries" : " permits any source, or one that is not a prefix")
                    + ". Make it permit only your admins' prefixes");
        } else {
            ssh = Optional.empty();
        }
        return new SwitchServices(
                ssh.or(() -> openApi(running)),
                admins,
                isClosedToIpv6(running),
                running.lines().contains("feature dhcp"));
    }

    /** Weft does not know the tenants' IPv6 addresses, so only an access list that permits nothing counts as closed. */
    private static boolean isClosedToIpv6(NxosConfig running) {
        List<String> actions = matches(running.section("line vty"), IPV6_ACCESS_CLASS)
                .flatMap(line -> matches(running.section("ipv6 access-list " + line.group(1)), ENTRY))
                .map(entry -> entry.group(1))
                .toList();
        return !actions.isEmpty() && !actions.contains("permit");
    }

    private static Optional<String> openApi(NxosConfig running) {
        if (running.lines().contains("feature nxapi")
                && Stream.of("management", "default")
                        .noneMatch(vrf -> running.lines().contains("nxapi use-vrf " + vrf))) {
            return Optional.of("NX-API. Add \"nxapi use-vrf management\", or turn NX-API off");
        }
        return running.lines().contains("feature netconf")
                ? Optional.of("NETCONF, as far as Weft can tell. Remove \"feature netconf\"")
                : Optional.empty();
    }

    private static Stream<Matcher> matches(NxosConfig section, Pattern pattern) {
        return section.lines().stream().map(pattern::matcher).filter(Matcher::matches);
    }

    /** A prefix, a host, or an address with a wildcard. Anything else, such as an object group, may be any address. */
    private static Cidr source(String first, String second) {
        try {
            if (first.contains("/")) {
                return Cidr.of(first);
            }
            return first.equals("host")
                    ? new Cidr(Ip.of(second), 32)
                    : new Cidr(
                            Ip.of(first),
                            Long.numberOfLeadingZeros(Ip.of(second).value()) - 32);
        } catch (InvalidValue notAPrefix) {
            return Cidr.ANY;
        }
    }

    /** @param ranges the address ranges from which a tenant can connect to the switch */
    Optional<ConfigMismatch> objectionTo(Collection<Cidr> ranges) {
        return opening.map(service -> ConfigMismatch.fault("tenants can reach the switch's " + service))
                .or(() -> ranges.stream()
                        .filter(range -> admins.stream().anyMatch(range::overlaps))
                        .findFirst()
                        .map(range -> new ConfigMismatch(
                                "the switch's VTY access list permits SSH from " + range
                                        + ". Narrow the list, or add its sources to the site's reserved-ranges",
                                Rollout.FAILED,
                                false)));
    }

    Optional<ConfigMismatch> objectionToIpv6() {
        return closedToIpv6
                ? Optional.empty()
                : Optional.of(
                        ConfigMismatch.fault(
                                "tenants can reach the switch's SSH at the network's IPv6 gateway. Remove that gateway, or give \"line vty\" an ipv6 access-class that permits nothing"));
    }

    Optional<ConfigMismatch> objectionToRelaying() {
        return relaysDhcp
                ? Optional.empty()
                : Optional.of(ConfigMismatch.fault(
                        "the switch lacks \"feature dhcp\" and relays nothing. Turn on the fabric's Tenant DHCP"));
    }
}
