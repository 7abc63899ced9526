package dev.weft.perimeter;

import dev.weft.net.Cidr;
import dev.weft.net.Rule;
import java.util.List;

/** One rule, for all protocols. It is bound to a VPC's hand-off, since tenants may share addresses. */
public record FirewallRule(Rule.Action action, Zone from, Zone to, Cidr source) {

    public enum Zone {
        /** This VPC's tagged links. */
        HANDOFF,
        /** The firewall's uplink, and never another VPC's hand-off. */
        OUTSIDE,
        ANY
    }

    static final List<FirewallRule> DEFAULT_DENY = List.of(
            new FirewallRule(Rule.Action.DENY, Zone.HANDOFF, Zone.ANY, Cidr.ANY),
            new FirewallRule(Rule.Action.DENY, Zone.ANY, Zone.HANDOFF, Cidr.ANY));

    static FirewallRule outbound(Cidr subnet) {
        return new FirewallRule(Rule.Action.ALLOW, Zone.HANDOFF, Zone.OUTSIDE, subnet);
    }
}
