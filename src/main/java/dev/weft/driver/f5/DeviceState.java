package dev.weft.driver.f5;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.firewall.FirewallPolicy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A snapshot of the BIG-IP's running configuration. AS3's stored declaration is not read, because it does not show
 * edits that were made outside AS3.
 */
final class DeviceState {
    static final String GLOBAL_RULES = "security/firewall/global-rules";

    private final Map<String, BigIpObject> byPath = new HashMap<>();
    private final Map<String, List<BigIpObject>> byOwner = new HashMap<>();
    private final Map<String, List<BigIpObject>> byMention = new HashMap<>();
    /** The path of the policy that comes before all others; empty if there is none. */
    private final String globalPolicy;

    private final JsonNode globalRules;

    DeviceState(F5Client client) {
        for (ObjectKind kind : EnumSet.complementOf(EnumSet.of(ObjectKind.INTERFACE))) {
            for (JsonNode item : client.list(kind.collection())) {
                BigIpObject object = new BigIpObject(kind, item);
                add(object);
                item.at("/interfacesReference/items").forEach(port -> add(BigIpObject.interfaceOf(object, port)));
            }
        }
        globalRules = client.object(GLOBAL_RULES);
        globalPolicy = globalRules.path("enforcedPolicy").asText();
    }

    private void add(BigIpObject object) {
        byPath.put(object.path(), object);
        byOwner.computeIfAbsent(object.owner(), owner -> new ArrayList<>()).add(object);
        // A firewall rule may name a VPC's addresses, but it cannot carry a connection there.
        if (object.kind() != ObjectKind.POLICY && object.kind() != ObjectKind.RULE_LIST) {
            object.mentions()
                    .forEach(name -> byMention
                            .computeIfAbsent(name, first -> new ArrayList<>())
                            .add(object));
        }
    }

    /** Returns the VPC's own objects by path, in a new map that the caller may change. */
    Map<String, BigIpObject> of(FirewallPolicy policy) {
        Map<String, BigIpObject> own = new LinkedHashMap<>();
        byOwner.getOrDefault(policy.name(), List.of()).forEach(object -> own.put(object.path(), object));
        return own;
    }

    /**
     * Returns the tags of the VLANs that are not Weft's, by name. A VLAN in {@code /Common} is named without its
     * partition, as the uplink is in the site file.
     */
    Map<String, Integer> otherVlans() {
        return byOwner.getOrDefault("", List.of()).stream()
                .filter(object -> object.kind() == ObjectKind.VLAN)
                .collect(toMap(
                        vlan -> vlan.fullPath().replaceFirst("^/Common/", ""),
                        vlan -> vlan.value("tag").asInt()));
    }

    /**
     * Finds configuration that Weft did not write and that defeats an open VPC's rules. Weft reports it but does not
     * change it.
     */
    Stream<String> obstacles(FirewallPolicy policy, String uplink) {
        if (policy.isClosed()) {
            return Stream.empty();
        }
        Stream<String> always = Stream.concat(crossings(policy), bypasses(globalPolicy, "/Common/" + policy.name()));
        if (policy.inbound().isEmpty()) {
            return always;
        }
        BigIpObject outside = find(ObjectKind.ROUTE_DOMAIN, NetworkObjects.OUTSIDE_DOMAIN)
                .orElseThrow(() -> F5Client.JSON.malformed("route domain 0 is missing"));
        return Stream.of(
                        always,
                        bypasses(globalPolicy, "/Common/" + uplink),
                        bypasses(outside.value("fwEnforcedPolicy").asText(), "/Common/" + uplink),
                        Stream.of("route domain 0 is strict, so no inbound rule can carry traffic;"
                                        + " run \"tmsh modify net route-domain 0 strict disabled\"")
                                .filter(words ->
                                        !outside.value("strict").asText().equals("disabled")))
                .flatMap(each -> each)
                .distinct();
    }

    /**
     * A route look-up goes from a domain to its parent and never to a child or a sibling. Without strict isolation, a connection can
     * therefore enter or leave the VPC's domain only through an object that names the domain or its VLAN.
     */
    private Stream<String> crossings(FirewallPolicy policy) {
        return Stream.of("%" + policy.domain(), "/Common/" + policy.name())
                .flatMap(name -> byMention.getOrDefault(name, List.of()).stream())
                .filter(object -> !object.owner().equals(policy.name()))
                .distinct()
                .map(object -> object.path() + " uses this VPC's route domain or VLAN and is not its own; remove it");
    }

    /**
     * Finds the rules of an earlier policy that could accept a connection from this VLAN before the VPC's policy is
     * evaluated.
     */
    private Stream<String> bypasses(String policyPath, String vlan) {
        return rulesOf(ObjectKind.POLICY, policyPath)
                .flatMap(rule -> rule.has("ruleList")
                        ? rulesOf(ObjectKind.RULE_LIST, rule.path("ruleList").asText())
                        : Stream.of(rule))
                .filter(rule -> rule.path("action").asText().equals(AfmRule.ACCEPT_DECISIVELY))
                .filter(rule -> rule.at("/source/vlans").isEmpty()
                        || rule.at("/source/vlans").valueStream().anyMatch(its -> vlan.equals(its.asText())))
                .map(
                        rule -> "the rule " + rule.path("name").asText() + " of " + policyPath
                                + " accepts decisively before this VPC's rules; make it a plain accept, or limit it to other VLANs");
    }

    private Stream<JsonNode> rulesOf(ObjectKind kind, String fullPath) {
        if (fullPath.isEmpty()) {
            return Stream.empty();
        }
        return find(kind, fullPath)
                .orElseThrow(() -> F5Client.JSON.malformed(fullPath + " is in force and is not listed"))
                .value("rules")
                .valueStream()
                .filter(rule -> !rule.path("status").asText().equals("disabled"));
    }

    private Optional<BigIpObject> find(ObjectKind kind, String fullPath) {
        return Optional.ofNullable(byPath.get(kind.collection() + "/" + fullPath.replace('/', '~')));
    }

    Collection<BigIpObject> all() {
        return byPath.values();
    }

    JsonNode globalRules() {
        return globalRules;
    }
}
