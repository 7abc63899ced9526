package dev.weft.driver.apstra;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import dev.weft.platform.net.Rule.Action;
import dev.weft.platform.net.Rule.Protocol;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the security policies in which earlier releases of Weft kept an ACL, so that the ACL can be moved into the
 * zone's filter. These policies never count as in force, because Apstra renders a policy on its source, and some of
 * them have no source.
 */
final class SecurityPolicies {
    private static final Pattern RULE_LABEL = Pattern.compile("([0-9]{1,5}) from (\\S+)( replies)?");

    private SecurityPolicies() {}

    static boolean isWefts(JsonNode policy) {
        return policy.path("label").asText().matches("weft-[0-9a-f]{16}");
    }

    /** Rebuilds the ACL from the policies. Each rule's label contains its position in the ACL and its source. */
    static Optional<Filter.Entries> aclOf(List<JsonNode> policies, Cidr subnet) {
        List<JsonNode> own = policies.stream().filter(SecurityPolicies::isWefts).toList();
        Map<Integer, Filter.Entry> entries = new TreeMap<>();
        try {
            own.forEach(policy -> policy.path("rules")
                    .forEach(rule -> RULE_LABEL
                            .matcher(rule.path("label").asText())
                            .results()
                            .forEach(label ->
                                    entries.put(Integer.valueOf(label.group(1)), entry(label, rule, subnet)))));
        } catch (IllegalArgumentException edited) {
            return Optional.empty();
        }
        return own.isEmpty() ? Optional.empty() : Optional.of(new Filter.Entries(List.copyOf(entries.values())));
    }

    private static Filter.Entry entry(MatchResult label, JsonNode rule, Cidr subnet) {
        String protocol = rule.path("protocol").asText();
        return new Filter.Entry(
                new Rule(
                        rule.path("action").asText().equals("permit") ? Action.ALLOW : Action.DENY,
                        protocol.equals("IP") ? Protocol.ANY : Protocol.valueOf(protocol),
                        Cidr.of(label.group(2)),
                        subnet,
                        ports(rule.path("src_port")),
                        ports(rule.path("dst_port"))),
                label.group(3) != null);
    }

    private static @Nullable Range ports(JsonNode field) {
        return field.asText("any").equals("any") ? null : Range.of(field.asText());
    }
}
