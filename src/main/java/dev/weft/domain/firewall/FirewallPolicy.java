package dev.weft.domain.firewall;

import static java.util.Objects.requireNonNull;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a firewall should hold for one VPC. Whatever no rule allows is dropped.
 *
 * @param name for its objects; it derives from the VPC's ID
 * @param domain a number that no other VPC has: of its routing table, route domain or connection-tracking zone
 * @param subnets those that have a rule
 * @param rules in order, the shared services' first; none if the VPC is closed
 */
public record FirewallPolicy(
        String name,
        int domain,
        List<HandoffLink> handoff,
        @Nullable Ip sourceNat,
        List<Cidr> subnets,
        List<FirewallRule> rules) {

    public boolean isClosed() {
        return rules.isEmpty();
    }

    public List<FirewallRule> outbound() {
        return rules.stream()
                .filter(rule -> rule.from() == FirewallRule.Zone.HANDOFF)
                .toList();
    }

    public List<FirewallRule> inbound() {
        return rules.stream()
                .filter(rule -> rule.to() == FirewallRule.Zone.HANDOFF)
                .toList();
    }

    /** Where each public address that has a rule leads. */
    public Map<Ip, List<Ip>> forwards() {
        Map<Ip, List<Ip>> forwards = new LinkedHashMap<>();
        inbound()
                .forEach(rule ->
                        forwards.put(requireNonNull(rule.destination()).first(), requireNonNull(rule.forwardTo())));
        return forwards;
    }
}
