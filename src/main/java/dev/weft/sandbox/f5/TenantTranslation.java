package dev.weft.sandbox.f5;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.sandbox.sim.Denied;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Translates a declared tenant into the objects that AS3 would create. Like AS3, it adds the tenant's default route
 * domain to listeners and pool members, and leaves the addresses of rules and of NAT unchanged.
 */
final class TenantTranslation {
    private final Map<String, ObjectNode> objects = new LinkedHashMap<>();
    private final String tenant;
    private final JsonNode declared;
    private final int domain;

    private TenantTranslation(String tenant, JsonNode declared) {
        this.tenant = tenant;
        this.declared = declared;
        this.domain = declared.path("defaultRouteDomain").asInt();
    }

    /** Returns the objects by path. A tenant without applications has no objects, not even a partition. */
    static Map<String, ObjectNode> of(String tenant, JsonNode declared) {
        TenantTranslation translation = new TenantTranslation(tenant, declared);
        declared.properties()
                .forEach(application -> application.getValue().properties().stream()
                        .filter(item -> item.getValue().isObject())
                        .forEach(item -> translation.translate(application.getKey(), item.getKey(), item.getValue())));
        if (!translation.objects.isEmpty()) {
            translation.objects.put(
                    Configuration.PARTITIONS + "/" + tenant,
                    object().put("name", tenant).put("defaultRouteDomain", translation.domain));
        }
        return translation.objects;
    }

    private void translate(String application, String name, JsonNode item) {
        ObjectNode made = object().put("name", name).put("partition", tenant).put("subPath", application);
        switch (item.path("class").asText()) {
            case "Service_Address" ->
                virtualAddress(name, item.path("virtualAddress").asText(), item);
            case "Service_Forwarding", "Service_L4" -> add("ltm/virtual", virtual(application, made, item));
            case "Pool" -> add("ltm/pool", pool(made, item));
            case "Firewall_Rule_List" -> {
                ArrayNode rules = made.putArray("rules");
                item.path("rules").forEach(rule -> rules.add(rule(rule)));
                add("security/firewall/rule-list", made);
            }
            case "Firewall_Policy" -> {
                item.path("rules")
                        .forEach(rule -> newRule(made, rule.path("use").asText())
                                .put("ruleList", resolve(application, rule.path("use"))));
                add(Configuration.POLICIES, made);
            }
            case "NAT_Policy" -> {
                item.path("rules")
                        .forEach(rule -> newRule(made, rule.path("name").asText())
                                .putObject("translation")
                                .put("source", resolve(application, rule.at("/sourceTranslation/use"))));
                add("security/nat/policy", made);
            }
            case "NAT_Source_Translation" -> {
                made.put("type", item.path("type").asText())
                        .put("patMode", item.path("patMode").asText("napt"))
                        .put("hairpinMode", "disabled");
                copyNamed(item, made);
                add("security/nat/source-translation", made);
            }
            default -> throw new Denied(422, "/" + tenant + "/" + application + "/" + name + ": unknown class");
        }
    }

    private ObjectNode virtual(String application, ObjectNode made, JsonNode item) {
        JsonNode entry = item.at("/virtualAddresses/0");
        JsonNode destination = entry.isArray() ? entry.path(0) : entry;
        ObjectNode address;
        if (destination.has("use")) {
            resolve(application, destination.path("use"));
            String name = destination.path("use").asText();
            JsonNode shared = declared.path(application).path(name);
            address = virtualAddress(name, shared.path("virtualAddress").asText(), shared);
        } else {
            address = virtualAddress(host(destination.asText()), destination.asText(), object());
        }
        String suffix = address.path("address").asText().replaceFirst("^[^%]*(%0$)?", "");
        boolean forwards = item.path("class").asText().equals("Service_Forwarding");
        made.put("enabled", true)
                .put("destination", Configuration.fullPath(address) + ":" + item.path("virtualPort"))
                .put("mask", address.path("mask").asText())
                .put("source", entry.isArray() ? entry.path(1).asText() : "0.0.0.0" + suffix + "/0")
                .put("ipProtocol", item.path("layer4").asText("tcp"))
                .put("translateAddress", forwards ? "disabled" : "enabled")
                .put("translatePort", item.path("translateServerPort").asBoolean(!forwards) ? "enabled" : "disabled");
        made.putObject("sourceAddressTranslation").put("type", item.path("snat").asText("automap"));
        made.put(item.has("allowVlans") ? "vlansEnabled" : "vlansDisabled", true);
        item.path("allowVlans").forEach(vlan -> made.withArrayProperty("vlans").add(vlan.path("bigip")));
        item.path("securityLogProfiles")
                .forEach(
                        profile -> made.withArrayProperty("securityLogProfiles").add(profile.path("bigip")));
        if (forwards) {
            made.put("ipForward", true);
        } else if (!item.has("persistenceMethods")) {
            made.putArray("persist").addObject().put("name", "source_addr").put("partition", "Common");
        }
        if (item.has("pool")) {
            made.put("pool", resolve(application, item.path("pool")));
        }
        if (item.has("policyFirewallEnforced")) {
            made.put("fwEnforcedPolicy", resolve(application, item.at("/policyFirewallEnforced/use")));
        }
        if (item.has("policyNAT")) {
            made.putObject("securityNatPolicy")
                    .put("policy", resolve(application, item.at("/policyNAT/use")))
                    .put("useDevicePolicy", "no");
        }
        return made;
    }

    /**
     * A virtual address is created directly in the tenant's partition. It answers pings unless it is a wildcard or has
     * them disabled.
     */
    private ObjectNode virtualAddress(String name, String declaredAddress, JsonNode settings) {
        String address = host(declaredAddress);
        boolean wildcard = address.startsWith("any");
        boolean silent = wildcard || settings.path("icmpEcho").asText().equals("disable");
        return add(
                "ltm/virtual-address",
                object().put("name", name)
                        .put("partition", tenant)
                        .put("address", address)
                        .put("mask", wildcard ? "any" : "255.255.255.255")
                        .put("icmpEcho", silent ? "disabled" : "enabled"));
    }

    private ObjectNode pool(ObjectNode made, JsonNode item) {
        for (JsonNode member : item.path("members")) {
            member.path("serverAddresses")
                    .forEach(address -> made.withArrayProperty("members")
                            .addObject()
                            .put("name", host(address.asText()) + ":" + member.path("servicePort"))
                            .put("partition", tenant)
                            .put("address", host(address.asText())));
        }
        return made;
    }

    private static ObjectNode rule(JsonNode declared) {
        ObjectNode rule = object().put("name", declared.path("name").asText())
                .put("action", declared.path("action").asText())
                .put("ipProtocol", declared.path("protocol").asText("any"))
                .put("log", declared.path("loggingEnabled").asBoolean() ? "yes" : "no")
                .put("status", "enabled");
        copyNamed(declared.path("source"), rule.putObject("source"));
        copyNamed(declared.path("destination"), rule.putObject("destination"));
        return rule;
    }

    private static ObjectNode newRule(ObjectNode policy, String name) {
        return policy.withArrayProperty("rules")
                .addObject()
                .put("name", name)
                .put("ipProtocol", "any")
                .put("status", "enabled");
    }

    private static void copyNamed(JsonNode from, ObjectNode to) {
        for (String field : List.of("addresses", "ports")) {
            from.path(field)
                    .forEach(value -> to.withArrayProperty(field).addObject().put("name", value.asText()));
        }
    }

    private String host(String address) {
        String host = address.replaceFirst("/.*", "").replaceFirst("^0\\.0\\.0\\.0", "any");
        return host.contains("%") || domain == 0 ? host : host + "%" + domain;
    }

    private String resolve(String application, JsonNode name) {
        if (!declared.path(application).has(name.asText())) {
            throw new Denied(422, name.asText() + " is not an item of its application");
        }
        return "/" + tenant + "/" + application + "/" + name.asText();
    }

    private ObjectNode add(String collection, ObjectNode made) {
        objects.put(Configuration.pathOf(collection, made), made);
        return made;
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
