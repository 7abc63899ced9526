package dev.weft.assurance.reachability;

import static java.util.Objects.requireNonNullElse;

import dev.weft.domain.ethernet.Filter;
import dev.weft.domain.firewall.FirewallRule;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import org.jspecify.annotations.Nullable;

/** The first packet of a connection or a ping, or the reply to it. */
record Packet(Rule.Protocol protocol, Ip source, int sourcePort, Ip destination, int port, boolean isReply) {
    Packet reply() {
        return new Packet(
                protocol,
                /* source= */ destination,
                /* sourcePort= */ port,
                /* destination= */ source,
                /* port= */ sourcePort,
                true);
    }

    Packet sentTo(Ip other) {
        return new Packet(protocol, source, sourcePort, other, port, isReply);
    }

    boolean matches(Filter.Entry entry) {
        Rule rule = entry.rule();
        return (isReply || !entry.repliesOnly())
                && matches(rule.protocol(), rule.source(), rule.destination(), rule.ports())
                && holds(rule.sourcePorts(), sourcePort);
    }

    boolean matches(FirewallRule rule) {
        return matches(
                requireNonNullElse(rule.protocol(), Rule.Protocol.ANY),
                rule.source(),
                rule.destination(),
                rule.ports());
    }

    private boolean matches(Rule.Protocol which, Cidr from, @Nullable Cidr to, @Nullable Range ports) {
        return (which == Rule.Protocol.ANY || which == protocol)
                && from.contains(source)
                && (to == null || to.contains(destination))
                && holds(ports, port);
    }

    private static boolean holds(@Nullable Range ports, int port) {
        return ports == null || ports.overlaps(new Range(port, port));
    }
}
