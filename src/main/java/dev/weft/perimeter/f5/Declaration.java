package dev.weft.perimeter.f5;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.device.DeviceJson;
import dev.weft.net.Cidr;
import dev.weft.net.Ip;
import dev.weft.net.Rule;
import dev.weft.perimeter.FirewallPolicy;
import dev.weft.perimeter.FirewallRule;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * A VPC's policy as an AS3 tenant: one listener for the way out, and one for each public address. AFM accepts what no rule
 * matches, so every policy ends in a drop. Pure.
 *
 * @param uplink the VLAN in {@code /Common} on which public addresses listen
 */
record Declaration(FirewallPolicy policy, String uplink) {

    ObjectNode whole() {
        return DeviceJson.object()
                .put("class", "ADC")
                .put("schemaVersion", "3.53.0")
                .put("updateMode", "selective")
                .put("id", policy.name())
                .set(policy.name(), tenant());
    }

    ObjectNode tenant() {
        ObjectNode tenant = DeviceJson.object().put("class", "Tenant").put("defaultRouteDomain", policy.domain());
        ObjectNode edge = item(tenant, "edge", "Application");
        egress(edge);
        policy.forwards().forEach((address, targets) -> ingress(edge, address, targets));
        return tenant;
    }

    private void egress(ObjectNode edge) {
        ObjectNode translation = item(edge, "egress_address", "NAT_Source_Translation")
                .put("type", "dynamic-pat")
                .put("patMode", "napt");
        translation.putArray("addresses").add(requireNonNull(policy.sourceNat()).toString());
        translation.putArray("ports").add("1024-65535");
        item(edge, "egress_nat", "NAT_Policy")
                .putArray("rules")
                .addObject()
                .put("name", "all")
                .putObject("sourceTranslation")
                .put("use", "egress_address");
        ObjectNode service = listener(
                        edge, "egress", "Service_Forwarding", "0.0.0.0/0", policy.name(), policy.outbound())
                .put("forwardingType", "ip");
        service.putObject("policyNAT").put("use", "egress_nat");
    }

    /** Unconfirmed: AS3 has no destination NAT, so a listener on every port with a pool stands in for it. */
    private void ingress(ObjectNode edge, Ip address, List<Ip> targets) {
        String name = "in_" + address.toString().replace('.', '_');
        ObjectNode pool = item(edge, name + "_targets", "Pool");
        ArrayNode members =
                pool.putArray("members").addObject().put("servicePort", 0).putArray("serverAddresses");
        targets.forEach(target -> members.add(target.toString()));
        List<FirewallRule> rules = policy.inbound().stream()
                .filter(rule -> requireNonNull(rule.destination()).contains(address))
                .toList();
        listener(edge, name, "Service_L4", address + "%0", uplink, rules)
                .put("translateServerPort", false)
                .put("pool", name + "_targets");
    }

    private static ObjectNode listener(
            ObjectNode edge, String name, String type, String address, String vlan, List<FirewallRule> rules) {
        ArrayNode list = item(edge, name + "_rules", "Firewall_Rule_List").putArray("rules");
        rules.forEach(rule -> list.add(rule("rule_" + (list.size() + 1), rule)));
        list.addObject().put("name", "drop_the_rest").put("action", "drop").put("loggingEnabled", true);
        item(edge, name + "_policy", "Firewall_Policy")
                .putArray("rules")
                .addObject()
                .put("use", name + "_rules");
        ObjectNode service = item(edge, name, type)
                .put("layer4", "any")
                .put("virtualPort", 0)
                .put("snat", "none");
        service.putArray("virtualAddresses").add(address);
        service.putArray("allowVlans").addObject().put("bigip", "/Common/" + vlan);
        service.putObject("policyFirewallEnforced").put("use", name + "_policy");
        return service;
    }

    /** An inbound rule needs no destination, as its listener has only the one. */
    private static ObjectNode rule(String name, FirewallRule rule) {
        ObjectNode written = DeviceJson.object()
                .put("name", name)
                .put("action", rule.action() == Rule.Action.ALLOW ? "accept" : "drop")
                .put("protocol", Objects.toString(rule.protocol(), "any").toLowerCase(Locale.ROOT));
        if (!rule.source().equals(Cidr.ANY)) {
            written.putObject("source").putArray("addresses").add(rule.source().toString());
        }
        if (rule.destination() != null && rule.forwardTo() == null) {
            written.putObject("destination")
                    .putArray("addresses")
                    .add(rule.destination().toString());
        }
        if (rule.ports() != null) {
            written.withObjectProperty("destination")
                    .putArray("ports")
                    .add(rule.ports().toString());
        }
        return written;
    }

    private static ObjectNode item(ObjectNode parent, String name, String type) {
        return parent.putObject(name).put("class", type);
    }
}
