package dev.weft.service.vpc;

import static java.util.Objects.requireNonNull;

import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Rule;
import dev.weft.platform.net.Rule.Action;
import dev.weft.platform.net.Rule.Protocol;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compiles ACLs into filters for stateless switches, which must also let replies back into a subnet that has an ACL.
 * TCP replies are allowed as established traffic. UDP and ICMP replies are allowed by a mirror entry, which is the
 * reverse of the rule that let the request into another subnet of the VPC.
 */
final class AclCompiler {

    private AclCompiler() {}

    static Filter compile(Subnet subnet, List<Subnet> all) {
        List<AclRule> acl = subnet.wantedAcl();
        if (acl == null) {
            return Filter.NONE;
        }
        Cidr own = subnet.cidr();
        Set<Filter.Entry> entries = new LinkedHashSet<>();
        entries.add(new Filter.Entry(new Rule(Action.ALLOW, Protocol.TCP, Cidr.ANY, own, null, null), true));
        acl.stream().flatMap(rule -> rule.lines(own)).forEach(line -> entries.add(new Filter.Entry(line, false)));
        // Mirror entries match more than real replies, so they come last, where the subnet's own DENY rules override
        // them.
        all.stream()
                .filter(sibling -> sibling.isWanted() && !sibling.id().equals(subnet.id()))
                .flatMap(sibling -> mirrors(sibling.wantedAcl(), sibling.cidr(), own))
                .forEach(entries::add);
        return new Filter.Entries(List.copyOf(entries));
    }

    /** Whether the present or the next ACL of {@code subnet} puts entries into the filter of {@code sibling}. */
    static boolean mirrorsInto(Subnet subnet, Subnet sibling) {
        return sibling.isWanted()
                && (sibling.acl() != null || sibling.nextAcl() != null)
                && Stream.concat(
                                mirrors(subnet.acl(), subnet.cidr(), sibling.cidr()),
                                mirrors(subnet.nextAcl(), subnet.cidr(), sibling.cidr()))
                        .findAny()
                        .isPresent();
    }

    private static Stream<Filter.Entry> mirrors(@Nullable List<AclRule> acl, Cidr servers, Cidr clients) {
        return Stream.ofNullable(acl)
                .flatMap(List::stream)
                .filter(rule -> rule.action() == Action.ALLOW)
                .flatMap(rule -> rule.source().intersection(clients).stream()
                        .flatMap(askers -> rule.lines(servers).flatMap(line -> replies(line, askers))));
    }

    private static Stream<Filter.Entry> replies(Rule rule, Cidr to) {
        Cidr from = requireNonNull(rule.destination());
        Filter.Entry udp = new Filter.Entry(
                new Rule(Action.ALLOW, Protocol.UDP, from, to, rule.ports(), rule.sourcePorts()), false);
        Filter.Entry echo = new Filter.Entry(new Rule(Action.ALLOW, Protocol.ICMP, from, to, null, null), true);
        return switch (rule.protocol()) {
            case ANY -> Stream.of(udp, echo);
            case UDP -> Stream.of(udp);
            case ICMP -> Stream.of(echo);
            case TCP -> Stream.empty();
        };
    }
}
