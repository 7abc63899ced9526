package dev.weft.fabric.ndfc;

import static java.util.Objects.requireNonNull;

import dev.weft.fabric.Filter;
import dev.weft.net.Cidr;
import dev.weft.net.InvalidValue;
import dev.weft.net.Range;
import dev.weft.net.Rule;
import dev.weft.net.Rule.Action;
import dev.weft.net.Rule.Protocol;
import dev.weft.net.VlanId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A filter as NX-OS commands, for a network attachment's free-form configuration. It is built from typed values and
 * IDs alone, so no tenant's text can reach a switch.
 *
 * <p>Unconfirmed: no client of NDFC was seen setting an ACL this way.
 */
final class NxosAcl {

    private static final String PORTS = "(?: (?:eq ([0-9]+)|range ([0-9]+) ([0-9]+)))?";
    private static final Pattern ENTRY = Pattern.compile("[0-9]+ (permit|deny) (ip|tcp|udp|icmp) (\\S+)" + PORTS
            + " (\\S+)" + PORTS + "( established| echo-reply)?");

    private NxosAcl() {}

    static String write(VlanId vlan, Filter filter) {
        return filter instanceof Filter.Entries acl ? write("weft-vlan" + vlan, acl, "Vlan" + vlan, "out") : "";
    }

    static String write(String name, Filter.Entries acl, String link, String direction) {
        List<String> lines = new ArrayList<>(List.of("ip access-list " + name));
        for (Filter.Entry entry : acl.entries()) {
            lines.add("  " + lines.size() * 10 + " " + line(entry));
        }
        // NX-OS lets everything through a list that has no entries, so the default is spelled out.
        lines.add("  " + lines.size() * 10 + " deny ip any any");
        lines.add("interface " + link);
        lines.add("  ip access-group " + name + " " + direction);
        return String.join("\n", lines);
    }

    /** Anything but exactly what {@link #write} gives, spacing aside, is foreign. */
    static Filter read(VlanId vlan, String freeform) {
        List<String> lines = lines(freeform);
        if (lines.isEmpty()) {
            return Filter.NONE;
        }
        try {
            Filter filter = new Filter.Entries(lines.stream()
                    .skip(1)
                    .limit(Math.max(0, lines.size() - 4))
                    .map(ENTRY::matcher)
                    .filter(Matcher::matches)
                    .map(NxosAcl::entry)
                    .toList());
            return lines(write(vlan, filter)).equals(lines) ? filter : new Filter.Foreign(freeform);
        } catch (InvalidValue notOurs) {
            return new Filter.Foreign(freeform);
        }
    }

    static List<String> lines(String text) {
        return text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    }

    private static String line(Filter.Entry entry) {
        Rule rule = entry.rule();
        String replies = rule.protocol() == Protocol.TCP ? " established" : " echo-reply";
        return (rule.action() == Action.ALLOW ? "permit " : "deny ")
                + (rule.protocol() == Protocol.ANY
                        ? "ip"
                        : rule.protocol().name().toLowerCase(Locale.ROOT))
                + side(rule.source(), rule.sourcePorts())
                + side(requireNonNull(rule.destination()), rule.ports())
                + (entry.repliesOnly() ? replies : "");
    }

    private static String side(Cidr addresses, @Nullable Range ports) {
        String prefix = " " + (addresses.equals(Cidr.ANY) ? "any" : addresses);
        if (ports == null) {
            return prefix;
        }
        return prefix + (ports.size() == 1 ? " eq " + ports : " range " + ports.first() + " " + ports.last());
    }

    private static Filter.Entry entry(Matcher line) {
        String protocol = line.group(2);
        Rule rule = new Rule(
                line.group(1).equals("permit") ? Action.ALLOW : Action.DENY,
                protocol.equals("ip") ? Protocol.ANY : Protocol.valueOf(protocol.toUpperCase(Locale.ROOT)),
                addresses(line.group(3)),
                addresses(line.group(7)),
                ports(line, 4),
                ports(line, 8));
        return new Filter.Entry(rule, line.group(11) != null);
    }

    private static Cidr addresses(String text) {
        return text.equals("any") ? Cidr.ANY : Cidr.of(text);
    }

    private static @Nullable Range ports(Matcher line, int group) {
        if (line.group(group) != null) {
            return Range.of(line.group(group));
        }
        return line.group(group + 1) == null ? null : Range.of(line.group(group + 1) + "-" + line.group(group + 2));
    }
}
