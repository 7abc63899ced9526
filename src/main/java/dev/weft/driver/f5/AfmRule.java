package dev.weft.driver.f5;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.firewall.FirewallRule;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A rule of AFM, the BIG-IP's firewall module. A null address or port matches everything. */
record AfmRule(
        String name,
        String action,
        String protocol,
        @Nullable String source,
        @Nullable String destination,
        @Nullable Range ports) {

    static final String ANY = "any";
    static final String ICMP = "icmp";
    static final String ACCEPT = "accept";
    /** Accepts a connection without evaluating the policies that would come next. */
    static final String ACCEPT_DECISIVELY = "accept-decisively";

    private static final AfmRule DROP_THE_REST = new AfmRule("drop_the_rest", "drop", ANY, null, null, null);

    /**
     * Converts the rules and appends a drop, because AFM accepts traffic that no rule matches. An inbound rule needs no
     * destination, because its listener has only one address.
     *
     * @param domain the route domain in which the connections arrive
     */
    static List<AfmRule> endingInDrop(List<FirewallRule> rules, int domain) {
        List<AfmRule> list = new ArrayList<>();
        for (FirewallRule rule : rules) {
            list.add(new AfmRule(
                    "rule_" + (list.size() + 1),
                    rule.action() == Rule.Action.ALLOW ? ACCEPT : "drop",
                    protocolOf(rule),
                    rule.source().equals(Cidr.ANY) ? null : inDomain(rule.source(), domain),
                    rule.destination() == null || rule.forwardTo() != null
                            ? null
                            : inDomain(rule.destination(), domain),
                    rule.ports()));
        }
        list.add(DROP_THE_REST);
        return list;
    }

    static String protocolOf(FirewallRule rule) {
        return Objects.toString(rule.protocol(), ANY).toLowerCase(Locale.ROOT);
    }

    /** An address names its route domain by a suffix. Without one it is in domain 0. */
    static String inDomain(Cidr addresses, int domain) {
        return addresses.first() + (domain == 0 ? "" : "%" + domain) + "/" + addresses.length();
    }

    /** A listener's policy ignores ICMP rules, so the route domain's policy must accept ICMP decisively. */
    AfmRule forRouteDomain() {
        return protocol.equals(ICMP) && action.equals(ACCEPT)
                ? new AfmRule(name, ACCEPT_DECISIVELY, protocol, source, destination, ports)
                : this;
    }

    /** Returns the rule in the format of an AS3 declaration. */
    ObjectNode declared() {
        ObjectNode rule = matching(ArrayNode::add);
        return equals(DROP_THE_REST) ? rule.put("loggingEnabled", true) : rule.put("protocol", protocol);
    }

    /** Returns the rule in the format that iControl REST accepts and returns. */
    ObjectNode onDevice() {
        return matching((list, value) -> list.addObject().put("name", value))
                .put("ipProtocol", protocol)
                .put("status", "enabled")
                .put("log", equals(DROP_THE_REST) ? "yes" : "no");
    }

    private ObjectNode matching(BiConsumer<ArrayNode, String> add) {
        ObjectNode rule = DeviceJson.object().put("name", name).put("action", action);
        if (source != null) {
            add.accept(rule.putObject("source").putArray("addresses"), source);
        }
        if (destination != null) {
            add.accept(rule.putObject("destination").putArray("addresses"), destination);
        }
        if (ports != null) {
            add.accept(rule.withObjectProperty("destination").putArray("ports"), ports.toString());
        }
        return rule;
    }
}
