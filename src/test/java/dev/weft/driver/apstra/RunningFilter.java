package dev.weft.driver.apstra;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Range;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Evaluates packets against one interface's input filter, as defined by the "set" commands that its switch runs. */
final class RunningFilter {
    /** @param reply a TCP segment with ACK set, or an ICMP echo reply */
    record Packet(String protocol, Ip source, int sourcePort, Ip destination, int port, boolean reply) {
        static Packet syn(String source, String destination, int port) {
            return new Packet("tcp", Ip.of(source), 40_000, Ip.of(destination), port, false);
        }
    }

    private final Map<String, Map<String, List<String>>> terms = new LinkedHashMap<>();

    RunningFilter(String config, String unit) {
        Pattern.compile("set interfaces " + unit.replace(".", " unit ") + " family inet filter input (\\S+)")
                .matcher(config)
                .results()
                .flatMap(use -> Pattern.compile(" filter " + use.group(1) + " term (\\S+) (?:from )?(\\S+) (.*)")
                        .matcher(config)
                        .results())
                .forEach(line -> terms.computeIfAbsent(line.group(1), name -> new LinkedHashMap<>())
                        .computeIfAbsent(line.group(2), condition -> new ArrayList<>())
                        .add(line.group(3)));
    }

    boolean passes(Packet packet) {
        return passes(packet, Set.of());
    }

    /** @param ignored the match conditions that the switch's model lacks */
    boolean passes(Packet packet, Set<String> ignored) {
        return terms.values().stream()
                .filter(term -> term.entrySet().stream()
                        .allMatch(condition -> ignored.contains(condition.getKey())
                                || condition.getValue().stream()
                                        .anyMatch(value -> matches(condition.getKey(), value, packet))))
                .findFirst()
                .map(term -> term.get("then").equals(List.of("accept")))
                .orElse(terms.isEmpty());
    }

    private static boolean matches(String condition, String value, Packet packet) {
        return switch (condition) {
            case "then" -> true;
            case "protocol" -> value.equals(packet.protocol());
            case "source-address" -> Cidr.of(value).contains(packet.source());
            case "destination-address" -> Cidr.of(value).contains(packet.destination());
            case "source-port" -> has(Range.of(value), packet.sourcePort());
            case "destination-port" -> has(Range.of(value), packet.port());
            case "tcp-flags" -> value.equals("\"!ack & !rst\"") && !packet.reply();
            case "icmp-type" -> value.equals(packet.reply() ? "echo-reply" : "echo-request");
            default -> throw new AssertionError("Junos has no match condition " + condition);
        };
    }

    static boolean has(Range ports, int port) {
        return ports == null || ports.overlaps(new Range(port, port));
    }
}
