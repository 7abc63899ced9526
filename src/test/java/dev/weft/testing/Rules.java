package dev.weft.testing;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Generates random ACL rules from so few addresses and ports that they often overlap. */
public final class Rules {
    private Rules() {}

    public static Arbitrary<Rule> within(Cidr subnet) {
        Arbitrary<Cidr> sources = Arbitraries.of(
                        "0.0.0.0/0", "10.0.0.0/8", "10.0.1.0/24", "10.0.2.0/24", "10.0.2.0/30", "10.0.2.1/32")
                .map(Cidr::of);
        Arbitrary<Cidr> destinations = Arbitraries.of(subnet, new Cidr(subnet.first(), 30), Cidr.ANY);
        Arbitrary<Range> ports =
                Arbitraries.of("1", "2", "1-2", "2-3").map(Range::of).injectNull(0.4);
        return Combinators.combine(
                        Arbitraries.of(Rule.Action.class),
                        Arbitraries.of(Rule.Protocol.class),
                        sources,
                        destinations,
                        ports,
                        ports)
                .as((action, protocol, source, destination, from, to) ->
                        protocol == Rule.Protocol.TCP || protocol == Rule.Protocol.UDP
                                ? new Rule(action, protocol, source, destination, from, to)
                                : new Rule(action, protocol, source, destination, null, null));
    }
}
