package dev.weft.driver.apstra;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.platform.device.Batch;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.SwitchName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Checks whether the provider's own filters block the hosts on an interface from the switch's management services.
 * Junos serves SSH and its APIs at every address in every VRF, unless a filter on that interface or on the VRF's
 * loopback drops the traffic. A term that this class cannot interpret is assumed to accept.
 */
record ManagementAccess(JunosConfig config, String vrf) {
    /** SSH, Telnet, the web interface, NETCONF, the REST API and gRPC. */
    private static final List<Integer> PORTS = List.of(22, 23, 80, 443, 830, 3000, 3443, 32_767);

    private static final Map<String, Integer> PORT_NAMES = Map.of(
            "ssh", 22, "telnet", 23, "http", 80, "https", 443, "bgp", 179, "domain", 53, "ntp", 123, "snmp", 161,
            "tacacs", 49, "ldp", 646);

    private enum Match {
        NEVER,
        MAYBE,
        ALWAYS
    }

    /** The TCP connections from any of some hosts to one port of the switch. */
    private record Probe(Cidr hosts, Ip address, int port) {}

    /** Weft does not change the provider's networks, so a port waits until the provider has protected their gateways. */
    static void requireClosed(Blueprint blueprint, RenderedConfigs renderings, String name, SwitchName leaf) {
        JsonNode network = blueprint.networks().get(name);
        if (network == null || !network.path("ipv4_enabled").asBoolean()) {
            return;
        }
        JunosConfig config = renderings.of(leaf);
        String unit = "irb." + blueprint.vlanOn(leaf, network);
        if (config.addressesOf(unit).isEmpty()) {
            throw new Batch.RejectedCall(true, "Apstra renders no gateway " + unit + " of " + name + " for " + leaf);
        }
        new ManagementAccess(config, blueprint.zoneOfNetwork(name))
                .openFrom(unit)
                .ifPresent(open -> {
                    throw new Batch.RejectedCall(
                            true,
                            "servers in " + name + " could reach " + open + " on " + leaf
                                    + "; add a configlet with an input filter on " + unit + " that discards this");
                });
    }

    /** An address and port of the switch that the hosts on this interface can reach, if there is one. */
    Optional<String> openFrom(String unit) {
        List<String> units = config.unitsOf(vrf);
        // The filter on lo0.0 covers a VRF only while that VRF has no loopback of its own.
        String loopback =
                units.stream().filter(JunosConfig::isLoopback).findFirst().orElse("lo0.0");
        List<Ip> addresses = Stream.concat(Stream.of(unit), units.isEmpty() ? Stream.of(loopback) : units.stream())
                .flatMap(each -> config.addressesOf(each).stream())
                .map(InterfaceAddress::ip)
                .toList();
        if (config.hasIpv6(unit)) {
            return Optional.of("its IPv6 addresses");
        }
        return config.addressesOf(unit).stream()
                .flatMap(gateway -> addresses.stream()
                        .flatMap(address -> PORTS.stream().map(port -> new Probe(gateway.network(), address, port))))
                .filter(probe -> !drops(unit, probe) && !drops(loopback, probe))
                .findFirst()
                .map(probe -> "TCP port " + probe.port() + " of " + probe.address());
    }

    private boolean drops(String unit, Probe probe) {
        List<String> names = config.inputFiltersOf(unit);
        Map<String, List<String>> terms = names.size() == 1
                ? byFirstWord(config.under("firewall family inet filter " + names.get(0) + " term"))
                : Map.of();
        for (List<String> term : terms.values()) {
            Map<String, List<String>> parts = byFirstWord(term);
            List<String> actions = parts.getOrDefault("then", List.of());
            Match match = matches(byFirstWord(parts.getOrDefault("from", List.of())), probe);
            boolean discards = actions.stream().anyMatch(action -> action.matches("(discard|reject).*"));
            if (discards && match == Match.ALWAYS) {
                return true;
            }
            if (!discards && match != Match.NEVER && !actions.contains("next term")) {
                return false;
            }
        }
        // A filter ends with an implicit discard.
        return !terms.isEmpty();
    }

    private static Map<String, List<String>> byFirstWord(List<String> statements) {
        return statements.stream()
                .map(statement -> (statement + " ").split(" ", 2))
                .collect(groupingBy(
                        words -> words[0], LinkedHashMap::new, mapping(words -> words[1].strip(), toList())));
    }

    /**
     * A packet must meet every condition, and meets one by matching any of its values. Junos treats an address and a
     * prefix list as values of the same condition.
     */
    private Match matches(Map<String, List<String>> conditions, Probe probe) {
        Map<String, Match> results = new LinkedHashMap<>();
        conditions.forEach((name, values) -> results.merge(
                name.replace("prefix-list", "address"), matches(name, values, probe), ManagementAccess::either));
        return results.values().stream().sorted().findFirst().orElse(Match.ALWAYS);
    }

    private Match matches(String condition, List<String> values, Probe probe) {
        Cidr destination = new Cidr(probe.address(), 32);
        if (values.stream().anyMatch(value -> value.endsWith(" except"))) {
            return Match.MAYBE;
        }
        return switch (condition) {
            case "protocol" -> any(values, value -> value.matches("tcp|6") ? Match.ALWAYS : Match.NEVER);
            case "destination-port" -> any(values, value -> port(value, probe.port()));
            case "source-address" -> any(values, value -> prefix(value, probe.hosts()));
            case "destination-address" -> any(values, value -> prefix(value, destination));
            case "source-prefix-list" -> any(values, name -> prefixList(name, probe.hosts()));
            case "destination-prefix-list" -> any(values, name -> prefixList(name, destination));
            case "tcp-established" -> Match.NEVER;
            default -> Match.MAYBE;
        };
    }

    private Match prefixList(String name, Cidr addresses) {
        List<String> members = config.under("policy-options prefix-list " + name);
        return members.isEmpty() ? Match.MAYBE : any(members, member -> prefix(member, addresses));
    }

    private static Match prefix(String value, Cidr addresses) {
        try {
            Cidr prefix = InterfaceAddress.of(value.contains("/") ? value : value + "/32")
                    .network();
            return prefix.contains(addresses) ? Match.ALWAYS : prefix.overlaps(addresses) ? Match.MAYBE : Match.NEVER;
        } catch (IllegalArgumentException notAPrefix) {
            return Match.MAYBE;
        }
    }

    private static Match port(String value, int port) {
        try {
            Range range = Range.of(
                    PORT_NAMES.containsKey(value) ? PORT_NAMES.get(value).toString() : value);
            return range.overlaps(new Range(port, port)) ? Match.ALWAYS : Match.NEVER;
        } catch (IllegalArgumentException unknownName) {
            return Match.MAYBE;
        }
    }

    private static Match any(List<String> values, Function<String, Match> test) {
        return values.stream().map(test).reduce(Match.NEVER, ManagementAccess::either);
    }

    private static Match either(Match one, Match other) {
        return one.compareTo(other) > 0 ? one : other;
    }
}
