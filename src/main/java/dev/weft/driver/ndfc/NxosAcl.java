package dev.weft.driver.ndfc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import dev.weft.platform.net.Rule.Action;
import dev.weft.platform.net.Rule.Protocol;
import dev.weft.platform.net.VlanId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Converts between a filter and the NX-OS commands in a network attachment's free-form configuration. The commands are
 * built only from typed values and IDs, so no text from a tenant can reach a switch.
 */
final class NxosAcl {

    private static final String PORTS = "(?: (?:eq (\\S+)|range (\\S+) (\\S+)))?";
    private static final Pattern ENTRY = Pattern.compile("[0-9]+ (permit|deny) (ip|tcp|udp|icmp) (\\S+)" + PORTS
            + " (\\S+)" + PORTS + "( established| echo-reply)?");

    private interface Spelling {
        String of(Protocol protocol, long port);
    }

    private NxosAcl() {}

    static String write(VlanId vlan, Filter filter) {
        if (filter instanceof Filter.ServicesOnly only) {
            return write(inboundNameOf(vlan), only.fromHosts(), "Vlan" + vlan, "in") + "\n"
                    + write(vlan, only.toHosts());
        }
        return filter instanceof Filter.Entries acl ? write(nameOf(vlan), acl, "Vlan" + vlan, "out") : "";
    }

    private static String nameOf(VlanId vlan) {
        return "weft-vlan" + vlan;
    }

    private static String inboundNameOf(VlanId vlan) {
        return nameOf(vlan) + "-in";
    }

    private static String inboundBinding(VlanId vlan) {
        return "ip access-group " + inboundNameOf(vlan) + " in";
    }

    private static String binding(VlanId vlan) {
        return "ip access-group " + nameOf(vlan) + " out";
    }

    /**
     * Extracts the commands of a gateway's outbound ACL, and of Weft's inbound one, from a configuration, in the layout that {@link #write} uses.
     */
    static String textIn(NxosConfig config, VlanId vlan) {
        List<String> lines = new ArrayList<>();
        List<String> inboundFirst = config.section("interface Vlan" + vlan).lines().stream()
                .sorted(Comparator.comparing(line -> !line.equals(inboundBinding(vlan))))
                .toList();
        for (String line : inboundFirst) {
            if (line.matches("ip access-group \\S+ out") || line.equals(inboundBinding(vlan))) {
                String list = "ip access-list " + line.split(" ", -1)[2];
                lines.add(list);
                config.section(list).lines().forEach(entry -> lines.add("  " + entry));
                lines.addAll(List.of("interface Vlan" + vlan, "  " + line));
            }
        }
        return String.join("\n", lines);
    }

    /** The lines that bind ACLs other than Weft's to a gateway. */
    static Stream<String> othersIn(NxosConfig config, VlanId vlan) {
        return config.section("interface Vlan" + vlan).lines().stream()
                .filter(line -> line.matches("(ip access-group|ipv6 traffic-filter) .*")
                        && !line.equals(binding(vlan))
                        && !line.equals(inboundBinding(vlan)));
    }

    static String write(String name, Filter.Entries acl, String link, String direction) {
        return write(name, acl, link, direction, NxosPortNames::nameOf);
    }

    private static String write(String name, Filter.Entries acl, String link, String direction, Spelling spelling) {
        List<String> lines = new ArrayList<>(List.of("ip access-list " + name));
        for (Filter.Entry entry : acl.entries()) {
            lines.add("  " + lines.size() * 10 + " " + line(entry, spelling));
        }
        // NX-OS lets everything through a list that has no entries, so the default is spelled out.
        lines.add("  " + lines.size() * 10 + " deny ip any any");
        lines.add("interface " + link);
        lines.add("  ip access-group " + name + " " + direction);
        return String.join("\n", lines);
    }

    /**
     * Parses free-form text. Text that differs from what {@link #write} produces, other than in spacing, is reported as
     * foreign. Well-known ports may be numbers instead of names, as earlier releases of Weft wrote them.
     */
    static Filter read(VlanId vlan, String freeform) {
        List<String> lines = lines(freeform);
        if (lines.isEmpty()) {
            return Filter.NONE;
        }
        try {
            int inbound = lines.indexOf(inboundBinding(vlan)) + 1;
            if (inbound > 0) {
                return Filter.ServicesOnly.of(
                                entriesIn(lines.subList(0, inbound)), entriesIn(lines.subList(inbound, lines.size())))
                        .filter(only -> lines(write(vlan, only)).equals(lines))
                        .orElseGet(() -> new Filter.Foreign(freeform));
            }
            Filter.Entries filter = entriesIn(lines);
            String inNumbers =
                    write(nameOf(vlan), filter, "Vlan" + vlan, "out", (protocol, port) -> Long.toString(port));
            return lines(write(vlan, filter)).equals(lines) || lines(inNumbers).equals(lines)
                    ? filter
                    : new Filter.Foreign(freeform);
        } catch (InvalidValue notOurs) {
            return new Filter.Foreign(freeform);
        }
    }

    /** Leaves out the list's heading, its final deny and the two lines that bind it. */
    private static Filter.Entries entriesIn(List<String> lines) {
        return new Filter.Entries(lines.stream()
                .skip(1)
                .limit(Math.max(0, lines.size() - 4))
                .map(ENTRY::matcher)
                .filter(Matcher::matches)
                .map(NxosAcl::entry)
                .toList());
    }

    static List<String> lines(String text) {
        return text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    }

    private static String line(Filter.Entry entry, Spelling spelling) {
        Rule rule = entry.rule();
        LongFunction<String> port = number -> spelling.of(rule.protocol(), number);
        String replies = rule.protocol() == Protocol.TCP ? " established" : " echo-reply";
        return (rule.action() == Action.ALLOW ? "permit " : "deny ")
                + (rule.protocol() == Protocol.ANY
                        ? "ip"
                        : rule.protocol().name().toLowerCase(Locale.ROOT))
                + side(rule.source(), rule.sourcePorts(), port)
                + side(requireNonNull(rule.destination()), rule.ports(), port)
                + (entry.repliesOnly() ? replies : "");
    }

    private static String side(Cidr addresses, @Nullable Range ports, LongFunction<String> port) {
        String prefix = " " + (addresses.equals(Cidr.ANY) ? "any" : addresses);
        if (ports == null) {
            return prefix;
        }
        return prefix
                + (ports.size() == 1
                        ? " eq " + port.apply(ports.first())
                        : " range " + port.apply(ports.first()) + " " + port.apply(ports.last()));
    }

    private static Filter.Entry entry(Matcher line) {
        Protocol protocol = line.group(2).equals("ip")
                ? Protocol.ANY
                : Protocol.valueOf(line.group(2).toUpperCase(Locale.ROOT));
        Rule rule = new Rule(
                line.group(1).equals("permit") ? Action.ALLOW : Action.DENY,
                protocol,
                addresses(line.group(3)),
                addresses(line.group(7)),
                ports(protocol, line, 4),
                ports(protocol, line, 8));
        return new Filter.Entry(rule, line.group(11) != null);
    }

    private static Cidr addresses(String text) {
        return text.equals("any") ? Cidr.ANY : Cidr.of(text);
    }

    private static @Nullable Range ports(Protocol protocol, Matcher line, int group) {
        String ends = Stream.of(line.group(group), line.group(group + 1), line.group(group + 2))
                .filter(Objects::nonNull)
                .map(port -> NxosPortNames.numberOf(protocol, port))
                .collect(joining("-"));
        return ends.isEmpty() ? null : Range.of(ends);
    }
}
