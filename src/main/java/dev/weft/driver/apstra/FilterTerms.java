package dev.weft.driver.apstra;

import static java.util.Objects.requireNonNullElse;

import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.device.Batch;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Rule;
import dev.weft.platform.net.Rule.Action;
import dev.weft.platform.net.Rule.Protocol;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Builds the terms of a Junos firewall filter.
 *
 * <p>Junos ignores a match condition that the switch's model does not support, and Juniper does not promise matching on
 * TCP flags or ICMP types in a VXLAN fabric. The terms are therefore arranged so that a switch that ignores those
 * conditions drops more traffic, never less.
 */
final class FilterTerms {
    private static final String NOT_A_REPLY = "tcp-flags \"!ack & !rst\"";

    private final List<String> statements = new ArrayList<>();

    /**
     * Lets nothing reach the switches themselves but ICMP, DHCP, BFD and BGP.
     *
     * @param links the networks of the hand-offs, from which the replies to a switch's own BGP connections come
     */
    void protectSwitches(Collection<Cidr> addresses, Collection<Cidr> links) {
        if (addresses.isEmpty()) {
            return;
        }
        List<String> toSwitch = Cidr.merged(addresses).stream()
                .map(address -> "destination-address " + address)
                .toList();
        term("switch-icmp", "accept", toSwitch, "protocol icmp");
        term("switch-dhcp-bfd", "accept", toSwitch, "protocol udp", "destination-port 67", "destination-port 3784");
        term("switch-bgp", "accept", toSwitch, "protocol tcp", "destination-port 179");
        if (!links.isEmpty()) {
            List<String> onLink = Stream.of("source-address ", "destination-address ")
                    .flatMap(end -> Cidr.merged(links).stream().map(link -> end + link))
                    .toList();
            term("switch-bgp-replies", "accept", onLink, "protocol tcp", "source-port 179");
        }
        term("switch-rest", "discard", toSwitch);
    }

    /** @param name the prefix of the names of the ACL's terms */
    void acl(String name, Cidr subnet, Filter.Entries acl) {
        Filter.Entry tcpReplies =
                new Filter.Entry(new Rule(Action.ALLOW, Protocol.TCP, Cidr.ANY, subnet, null, null), true);
        boolean passesReplies = acl.entries().indexOf(tcpReplies) == 0;
        for (int i = passesReplies ? 1 : 0; i < acl.entries().size(); i++) {
            entry(name + "-" + (i + 1), subnet, acl.entries().get(i), passesReplies);
        }
        Rule rest = new Rule(Action.DENY, Protocol.ANY, Cidr.ANY, subnet, null, null);
        entry(name + "-default", subnet, new Filter.Entry(rest, false), passesReplies);
    }

    /**
     * Adds the terms for one ACL entry. TCP replies have no accept term at the top; instead, every deny excludes them.
     */
    private void entry(String name, Cidr subnet, Filter.Entry entry, boolean passesReplies) {
        Rule rule = entry.rule();
        List<String> match = conditions(rule, subnet);
        if (entry.repliesOnly()) {
            if (rule.protocol() != Protocol.ICMP || rule.action() != Action.ALLOW) {
                throw new Batch.RejectedCall(
                        false, "the Apstra driver can match TCP replies only in an ACL's first entry, from anywhere");
            }
            term(name + "-requests", "discard", match, "icmp-type echo-request");
            term(name, "accept", match, "icmp-type echo-reply");
        } else if (rule.action() == Action.ALLOW) {
            term(name, "accept", match);
        } else if (passesReplies && rule.protocol() == Protocol.TCP) {
            term(name, "discard", match, NOT_A_REPLY);
        } else {
            if (passesReplies && rule.protocol() == Protocol.ANY) {
                term(name + "-requests", "discard", match, "protocol tcp", NOT_A_REPLY);
                term(name + "-replies", "accept", match, "protocol tcp");
            }
            term(name, "discard", match);
        }
    }

    private static List<String> conditions(Rule rule, Cidr subnet) {
        List<String> match = new ArrayList<>();
        if (!rule.source().equals(Cidr.ANY)) {
            match.add("source-address " + rule.source());
        }
        match.add("destination-address " + requireNonNullElse(rule.destination(), subnet));
        if (rule.protocol() != Protocol.ANY) {
            match.add("protocol " + rule.protocol().name().toLowerCase(Locale.ROOT));
        }
        if (rule.sourcePorts() != null) {
            match.add("source-port " + rule.sourcePorts());
        }
        if (rule.ports() != null) {
            match.add("destination-port " + rule.ports());
        }
        return match;
    }

    private void term(String name, String action, List<String> conditions, String... more) {
        Stream.concat(conditions.stream(), Stream.of(more))
                .forEach(condition -> statements.add("term " + name + " from " + condition));
        statements.add("term " + name + " then " + action);
    }

    /** Returns the whole filter, ending in a term that accepts all other traffic. */
    List<String> statements() {
        return Stream.concat(statements.stream(), Stream.of("term rest then accept"))
                .toList();
    }
}
