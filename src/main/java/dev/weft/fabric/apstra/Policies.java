package dev.weft.fabric.apstra;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.api.Digest;
import dev.weft.device.Batch;
import dev.weft.device.DeviceJson;
import dev.weft.fabric.Filter;
import dev.weft.net.Cidr;
import dev.weft.net.Range;
import dev.weft.net.Rule;
import dev.weft.net.Rule.Action;
import dev.weft.net.Rule.Protocol;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A filter as security policies. Their rules have no addresses, so there is one policy from each network that the filter
 * names and one from anywhere. Each holds every entry that applies to its source, and so decides alone. Pure.
 *
 * <p>Unconfirmed: that a policy without a source applies to every source.
 *
 * @param ranges the IDs of the zone's networks
 */
record Policies(String networkId, Cidr own, Map<Cidr, String> ranges) {
    private static final Pattern LABEL = Pattern.compile("([0-9]{1,5}) from (\\S+)( replies)?");

    List<ObjectNode> write(Filter filter) {
        if (!(filter instanceof Filter.Entries acl)) {
            return List.of();
        }
        for (Filter.Entry entry : acl.entries()) {
            Cidr source = entry.rule().source();
            if (!own.equals(entry.rule().destination()) || !(source.equals(Cidr.ANY) || ranges.containsKey(source))) {
                throw new Batch.TurnedDown(
                        false,
                        "Apstra cannot filter from " + source + " to "
                                + entry.rule().destination()
                                + ": a rule must be from 0.0.0.0/0 or a whole subnet of the VPC, and to the whole subnet");
            }
        }
        return Stream.concat(acl.entries().stream().map(entry -> entry.rule().source()), Stream.of(Cidr.ANY))
                .distinct()
                .map(source -> policy(source, acl.entries()))
                .toList();
    }

    private ObjectNode policy(Cidr source, List<Filter.Entry> entries) {
        ObjectNode policy = DeviceJson.object()
                .put("label", "weft-" + Digest.of(networkId + source).substring(0, 16))
                .put("description", source + " to " + own)
                .put("enabled", true)
                .put("dst_application_point", networkId);
        if (!source.equals(Cidr.ANY)) {
            policy.put("src_application_point", ranges.get(source));
        }
        policy.putArray("tags");
        ArrayNode rules = policy.putArray("rules");
        for (int i = 0; i < entries.size(); i++) {
            Filter.Entry entry = entries.get(i);
            if (entry.rule().source().contains(source)) {
                rule(
                        rules,
                        (i + 1) + " from " + entry.rule().source() + (entry.repliesOnly() ? " replies" : ""),
                        entry);
            }
        }
        rule(rules, "default", new Filter.Entry(new Rule(Action.DENY, Protocol.ANY, source, own, null, null), false));
        return policy;
    }

    /** Apstra has no ICMP types, so a rule for echo replies lets all ICMP through. */
    private static void rule(ArrayNode rules, String label, Filter.Entry entry) {
        Rule rule = entry.rule();
        ObjectNode written = rules.addObject()
                .put("label", label)
                .put("description", "")
                .put(
                        "protocol",
                        rule.protocol() == Protocol.ANY ? "IP" : rule.protocol().name())
                .put("action", rule.action() == Action.ALLOW ? "permit" : "deny")
                .put("src_port", Objects.toString(rule.sourcePorts(), "any"))
                .put("dst_port", Objects.toString(rule.ports(), "any"));
        if (entry.repliesOnly() && rule.protocol() == Protocol.TCP) {
            written.put("tcp_state_qualifier", "established");
        }
    }

    /** Anything that would not be written just so is foreign. */
    Filter read(List<JsonNode> held) {
        if (held.isEmpty()) {
            return Filter.NONE;
        }
        Filter foreign = new Filter.Foreign(
                held.stream().map(policy -> policy.path("label").asText()).collect(joining(", ")));
        try {
            Map<Integer, Filter.Entry> entries = new TreeMap<>();
            held.forEach(policy -> policy.path("rules")
                    .forEach(rule -> LABEL.matcher(rule.path("label").asText())
                            .results()
                            .forEach(label -> entries.put(Integer.valueOf(label.group(1)), entry(label, rule)))));
            Filter filter = new Filter.Entries(List.copyOf(entries.values()));
            return write(filter).stream()
                            .map(Policies::effect)
                            .collect(toSet())
                            .equals(held.stream().map(Policies::effect).collect(toSet()))
                    ? filter
                    : foreign;
        } catch (IllegalArgumentException | Batch.TurnedDown notOurs) {
            return foreign;
        }
    }

    private Filter.Entry entry(MatchResult label, JsonNode rule) {
        String protocol = rule.path("protocol").asText();
        Function<String, @Nullable Range> ports =
                field -> rule.path(field).asText("any").equals("any")
                        ? null
                        : Range.of(rule.path(field).asText());
        return new Filter.Entry(
                new Rule(
                        rule.path("action").asText().equals("permit") ? Action.ALLOW : Action.DENY,
                        protocol.equals("IP") ? Protocol.ANY : Protocol.valueOf(protocol),
                        Cidr.of(label.group(2)),
                        own,
                        ports.apply("src_port"),
                        ports.apply("dst_port")),
                label.group(3) != null);
    }

    /** An application point is written as its ID, and read back as an object. */
    private static String effect(JsonNode policy) {
        JsonNode source = policy.path("src_application_point");
        return policy.path("enabled").asBoolean() + " " + (source.isObject() ? source.path("id") : source).asText("")
                + policy.path("rules")
                        .valueStream()
                        .map(rule -> Stream.of(
                                        "label", "protocol", "action", "src_port", "dst_port", "tcp_state_qualifier")
                                .map(field -> rule.path(field).asText(""))
                                .toList())
                        .toList();
    }
}
