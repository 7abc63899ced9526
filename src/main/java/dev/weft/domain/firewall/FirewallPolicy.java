package dev.weft.domain.firewall;

import static java.util.Objects.requireNonNull;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The desired state of the firewall for one VPC. Traffic that no rule allows is dropped.
 *
 * @param name the name for the VPC's objects on the firewall, derived from the VPC's ID
 * @param domain the number of the VPC's routing table, route domain or connection-tracking zone. No other VPC has it
 * @param subnets the subnets that have a rule
 * @param rules the rules in order, starting with those for the shared services. Empty if the VPC is closed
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

    /** Maps each public address that has a rule to the addresses that it is forwarded to. */
    public Map<Ip, List<Ip>> forwards() {
        Map<Ip, List<Ip>> forwards = new LinkedHashMap<>();
        inbound()
                .forEach(rule ->
                        forwards.put(requireNonNull(rule.destination()).first(), requireNonNull(rule.forwardTo())));
        return forwards;
    }
}
