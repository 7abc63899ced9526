package dev.weft.driver.f5;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.domain.firewall.FirewallRule;
import dev.weft.domain.firewall.HandoffLink;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InterfaceAddress;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds the objects of a VPC that AS3 cannot create. They are all in {@code /Common}, and their names start with the
 * policy's name.
 */
final class NetworkObjects {
    /** As in F5's own onboarding, a route domain is removed after its VLAN. */
    static final List<ObjectKind> REMOVAL_ORDER = List.of(
            ObjectKind.ROUTE,
            ObjectKind.SELF_ADDRESS,
            ObjectKind.INTERFACE,
            ObjectKind.VLAN,
            ObjectKind.ROUTE_DOMAIN,
            ObjectKind.POLICY);

    static final String OUTSIDE_DOMAIN = "/Common/0";

    private NetworkObjects() {}

    /**
     * Returns the objects in the order in which they are created. A BIG-IP allows each tag only once, so one VLAN spans
     * the links to both leaves. A new VLAN starts in route domain 0, so it gets its interfaces only after it has moved
     * to the VPC's domain.
     */
    static List<BigIpObject> of(FirewallPolicy policy) {
        if (policy.isClosed()) {
            return List.of();
        }
        String name = policy.name();
        String suffix = "%" + policy.domain();
        HandoffLink first = policy.handoff().get(0);
        if (policy.handoff().stream()
                .anyMatch(link ->
                        link.firewallInterface() == null || !link.vlanTag().equals(first.vlanTag()))) {
            throw new Batch.RejectedCall(
                    false, "a hand-off to a BIG-IP needs one tag on all its links, and each link in the site file");
        }
        BigIpObject rules = outboundPolicy(policy, policy.outbound());
        BigIpObject vlan = new BigIpObject(
                ObjectKind.VLAN, common(name).put("tag", first.vlanTag().value()));
        List<BigIpObject> all = new ArrayList<>(List.of(vlan, routeDomain(policy, vlan, rules), rules));
        policy.handoff().stream()
                .map(HandoffLink::firewallInterface)
                .distinct()
                .forEach(port -> all.add(BigIpObject.interfaceOf(
                        vlan, DeviceJson.object().put("name", port).put("tagged", true))));
        for (HandoffLink link : policy.handoff()) {
            InterfaceAddress own = link.firewallAddress();
            // With no service allowed, a tenant cannot reach the device's SSH or API at this address.
            all.add(new BigIpObject(
                    ObjectKind.SELF_ADDRESS,
                    common(name + "_" + own.ip())
                            .put("address", own.ip() + suffix + "/" + own.length())
                            .put("vlan", vlan.fullPath())
                            .put("allowService", "none")));
        }
        for (Cidr subnet : policy.subnets()) {
            all.add(new BigIpObject(
                    ObjectKind.ROUTE,
                    common(name + "_" + subnet.first() + "_" + subnet.length())
                            .put("network", AfmRule.inDomain(subnet, policy.domain()))
                            .put("gw", first.leafAddress().ip() + suffix)));
        }
        return all;
    }

    /**
     * The route domain refers to its policy, and the policy's rules refer to the domain. To break that cycle, the
     * policy has only its drop rule while the domain is created or removed.
     */
    static BigIpObject policyThatDropsAll(FirewallPolicy policy) {
        return outboundPolicy(policy, List.of());
    }

    /**
     * A route domain's policy is evaluated before any listener, even one that Weft did not create. It is also where AFM
     * filters ICMP.
     */
    private static BigIpObject outboundPolicy(FirewallPolicy policy, List<FirewallRule> outbound) {
        ObjectNode body = common(policy.name() + "_outbound");
        ArrayNode rules = body.putArray("rules");
        String previous = "first";
        for (AfmRule rule : AfmRule.endingInDrop(outbound, policy.domain())) {
            rules.add(rule.forRouteDomain().onDevice().put("placeAfter", previous));
            previous = rule.name();
        }
        return new BigIpObject(ObjectKind.POLICY, body);
    }

    /** A connection from a public address in domain 0 to its target spans two domains, which a strict domain does not allow. */
    private static BigIpObject routeDomain(FirewallPolicy policy, BigIpObject vlan, BigIpObject rules) {
        ObjectNode body = common(policy.name())
                .put("id", policy.domain())
                .put("strict", policy.inbound().isEmpty() ? "enabled" : "disabled")
                .put("parent", OUTSIDE_DOMAIN)
                .put("fwEnforcedPolicy", rules.fullPath());
        body.putArray("vlans").add(vlan.fullPath());
        return new BigIpObject(ObjectKind.ROUTE_DOMAIN, body);
    }

    private static ObjectNode common(String name) {
        return BigIpObject.named(BigIpObject.COMMON, name);
    }
}
