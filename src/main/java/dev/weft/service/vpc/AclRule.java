package dev.weft.service.vpc;

import static dev.weft.platform.net.InvalidValue.required;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import dev.weft.platform.http.NetValuesModule.RuleAddresses;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ports;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One rule of a subnet's ACL, as its tenant writes it. Stored as JSON.
 *
 * @param destination absent means the whole subnet that the ACL guards
 */
public record AclRule(
        Rule.Action action,
        Rule.Protocol protocol,
        @JsonDeserialize(using = RuleAddresses.class) Cidr source,

        @JsonDeserialize(using = RuleAddresses.class) @Nullable
        Cidr destination,

        @Nullable Ports sourcePorts,
        @Nullable Ports ports) {

    public AclRule {
        required(action, "action");
        required(protocol, "protocol");
        required(source, "source");
        Ports.check(protocol, sourcePorts, "sourcePorts");
        Ports.check(protocol, ports, "ports");
    }

    /**
     * Expands the rule into the lines that a switch needs. Each line matches one source and one destination port range.
     */
    Stream<Rule> lines(Cidr subnet) {
        Cidr to =
                destination == null ? subnet : destination.intersection(subnet).orElseThrow();
        return rangesOf(sourcePorts).stream()
                .flatMap(from ->
                        rangesOf(ports).stream().map(port -> new Rule(action, protocol, source, to, from, port)));
    }

    /** Returns a single null if all ports match, because the line then needs no port condition. */
    private static List<@Nullable Range> rangesOf(@Nullable Ports ports) {
        return ports == null || ports.isAll() ? Collections.singletonList(null) : List.copyOf(ports.ranges());
    }
}
