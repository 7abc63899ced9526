package dev.weft.driver.f5;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.domain.firewall.FirewallRule;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Rule;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Renders a VPC's policy as an AS3 tenant, and lists the objects that the device must have once AS3 has deployed it.
 *
 * <p>The tenant has no default route domain, because AS3 applies one to some addresses and not to others. Instead, each
 * address in the VPC's route domain carries that domain's suffix.
 */
final class Declaration {
    private static final String APPLICATION = "edge";

    /** The connections that one listener takes. */
    private record Match(String protocol, Cidr source) {}

    private final FirewallPolicy policy;
    private final String uplink;
    private final @Nullable String logProfile;
    private final ObjectNode application = DeviceJson.object().put("class", "Application");
    private final List<BigIpObject> objects = new ArrayList<>();

    /**
     * @param uplink the VLAN in {@code /Common} on which public addresses listen
     * @param logProfile the security log profile in {@code /Common} that records what the listeners drop
     */
    Declaration(FirewallPolicy policy, String uplink, @Nullable String logProfile) {
        this.policy = policy;
        this.uplink = uplink;
        this.logProfile = logProfile;
        if (!policy.isClosed()) {
            objects.add(new BigIpObject(
                    ObjectKind.PARTITION,
                    DeviceJson.object().put("name", policy.name()).put("defaultRouteDomain", 0)));
            egress();
            policy.forwards().forEach(this::ingress);
        }
    }

    /**
     * AS3 removes a tenant that is declared empty. Unlike a DELETE, a declaration can tell AS3 not to save the
     * configuration.
     */
    static ObjectNode removalOf(String tenant) {
        ObjectNode request =
                DeviceJson.object().put("class", "AS3").put("action", "deploy").put("persist", false);
        request.putObject("declaration")
                .put("class", "ADC")
                .put("schemaVersion", "3.53.0")
                .put("updateMode", "selective")
                .put("id", tenant)
                .putObject(tenant)
                .put("class", "Tenant");
        return request;
    }

    ObjectNode request() {
        ObjectNode request = removalOf(policy.name());
        if (!policy.isClosed()) {
            request.withObject("/declaration/" + policy.name()).set(APPLICATION, application);
        }
        return request;
    }

    List<BigIpObject> objects() {
        return objects;
    }

    private void egress() {
        String address = requireNonNull(policy.sourceNat()).toString();
        ObjectNode translation = declare("egress_address", "NAT_Source_Translation")
                .put("type", "dynamic-pat")
                .put("patMode", "napt");
        translation.putArray("addresses").add(address);
        translation.putArray("ports").add("1024-65535");
        expect(ObjectKind.SOURCE_TRANSLATION, "egress_address")
                .put("type", "dynamic-pat")
                .putArray("addresses")
                .addObject()
                .put("name", address);

        onlyRule(declare("egress_nat", "NAT_Policy"))
                .put("name", "all")
                .putObject("sourceTranslation")
                .put("use", "egress_address");
        onlyRule(expect(ObjectKind.NAT_POLICY, "egress_nat"))
                .put("name", "all")
                .putObject("translation")
                .put("source", pathOf("egress_address"));

        firewallPolicy("egress", AfmRule.endingInDrop(policy.outbound(), policy.domain()));
        String everywhere = AfmRule.inDomain(Cidr.ANY, policy.domain());
        String wildcard = AfmRule.ANY + "%" + policy.domain();
        ObjectNode service = declare("egress", "Service_Forwarding").put("forwardingType", "ip");
        service.putArray("virtualAddresses").add(everywhere);
        service.putObject("policyNAT").put("use", "egress_nat");
        ObjectNode listener = expect(ObjectKind.LISTENER, "egress")
                .put("destination", expectAddress(wildcard, wildcard, AfmRule.ANY))
                .put("source", everywhere)
                .put("ipForward", true)
                .put("translateAddress", "disabled");
        listener.putObject("securityNatPolicy").put("policy", pathOf("egress_nat"));
        guard(service, listener, AfmRule.ANY, policy.name(), "egress");
    }

    /** AS3 has no destination NAT, so listeners on all ports forward to a pool of the targets instead. */
    private void ingress(Ip address, List<Ip> targets) {
        String name = "in_" + inName(address.toString());
        List<FirewallRule> rules = policy.inbound().stream()
                .filter(rule -> requireNonNull(rule.destination()).contains(address))
                .toList();
        firewallPolicy(name, AfmRule.endingInDrop(rules, 0));
        pool(name + "_targets", targets);
        // Otherwise the device itself would answer everybody's pings.
        declare(name, "Service_Address")
                .put("virtualAddress", address.toString())
                .put("icmpEcho", "disable");
        String destination = expectAddress(name, address.toString(), "255.255.255.255");

        for (Match match : rules.stream().map(Declaration::match).distinct().toList()) {
            String listenerName = name + "_" + match.protocol()
                    + (match.source().equals(Cidr.ANY)
                            ? ""
                            : "_" + inName(match.source().toString()));
            ObjectNode service = declare(listenerName, "Service_L4")
                    .put("translateServerPort", false)
                    .put("pool", name + "_targets");
            service.putArray("persistenceMethods");
            ArrayNode addressAndSource = service.putArray("virtualAddresses").addArray();
            addressAndSource.addObject().put("use", name);
            addressAndSource.add(match.source().toString());
            ObjectNode listener = expect(ObjectKind.LISTENER, listenerName)
                    .put("destination", destination)
                    .put("source", match.source().toString())
                    .put("translateAddress", "enabled")
                    .put("pool", pathOf(name + "_targets"));
            guard(service, listener, match.protocol(), uplink, name);
        }
    }

    /**
     * A listener's policy does not filter ICMP, so a listener that accepts ICMP is itself limited to its rule's source.
     */
    private static Match match(FirewallRule rule) {
        boolean filtered = rule.protocol() == Rule.Protocol.TCP || rule.protocol() == Rule.Protocol.UDP;
        return new Match(AfmRule.protocolOf(rule), filtered ? Cidr.ANY : rule.source());
    }

    private void pool(String name, List<Ip> targets) {
        ArrayNode declared = declare(name, "Pool")
                .putArray("members")
                .addObject()
                .put("servicePort", 0)
                .putArray("serverAddresses");
        ArrayNode expected = expect(ObjectKind.POOL, name).putArray("members");
        for (Ip target : targets) {
            declared.add(target + "%" + policy.domain());
            expected.addObject().put("address", target + "%" + policy.domain());
        }
    }

    /** Only a rule list accepts inline addresses, so the rules go in a list and the policy only refers to that list. */
    private void firewallPolicy(String name, List<AfmRule> rules) {
        String list = name + "_rules";
        declare(list, "Firewall_Rule_List")
                .putArray("rules")
                .addAll(rules.stream().map(AfmRule::declared).toList());
        expect(ObjectKind.RULE_LIST, list)
                .putArray("rules")
                .addAll(rules.stream().map(AfmRule::onDevice).toList());
        onlyRule(declare(name + "_policy", "Firewall_Policy")).put("use", list);
        onlyRule(expect(ObjectKind.POLICY, name + "_policy")).put("name", list).put("ruleList", pathOf(list));
    }

    /** Binds a listener to one VLAN and to its policy. */
    private void guard(ObjectNode service, ObjectNode listener, String protocol, String vlan, String policyName) {
        service.put("layer4", protocol).put("virtualPort", 0).put("snat", "none");
        service.putArray("allowVlans").addObject().put("bigip", "/Common/" + vlan);
        service.putObject("policyFirewallEnforced").put("use", policyName + "_policy");
        listener.put("ipProtocol", protocol)
                .put("translatePort", "disabled")
                .put("fwEnforcedPolicy", pathOf(policyName + "_policy"))
                .put("vlansEnabled", true)
                .putArray("vlans")
                .add("/Common/" + vlan);
        if (logProfile != null) {
            service.putArray("securityLogProfiles").addObject().put("bigip", "/Common/" + logProfile);
            listener.putArray("securityLogProfiles").add("/Common/" + logProfile);
        }
    }

    /**
     * Expects a virtual address, which AS3 creates beside the application and not in it. Returns the destination for a
     * listener on all ports of that address.
     */
    private String expectAddress(String name, String address, String mask) {
        BigIpObject made = new BigIpObject(
                ObjectKind.VIRTUAL_ADDRESS,
                BigIpObject.named(policy.name(), name)
                        .put("address", address)
                        .put("mask", mask)
                        .put("icmpEcho", "disabled"));
        objects.add(made);
        return made.fullPath() + ":0";
    }

    private ObjectNode declare(String name, String type) {
        return application.putObject(name).put("class", type);
    }

    private ObjectNode expect(ObjectKind kind, String name) {
        ObjectNode body = BigIpObject.named(policy.name(), name).put("subPath", APPLICATION);
        objects.add(new BigIpObject(kind, body));
        return body;
    }

    private String pathOf(String name) {
        return "/" + policy.name() + "/" + APPLICATION + "/" + name;
    }

    private static ObjectNode onlyRule(ObjectNode policy) {
        return policy.putArray("rules").addObject();
    }

    private static String inName(String address) {
        return address.replaceAll("[./]", "_");
    }
}
