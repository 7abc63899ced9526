package dev.weft.platform.net;

import org.jspecify.annotations.Nullable;

/** The first packet of a connection or a ping, or the reply to it. */
public record Packet(Rule.Protocol protocol, Ip source, int sourcePort, Ip destination, int port, boolean isReply) {
    public Packet reply() {
        return new Packet(
                protocol,
                /* source= */ destination,
                /* sourcePort= */ port,
                /* destination= */ source,
                /* port= */ sourcePort,
                true);
    }

    public Packet sentTo(Ip other) {
        return new Packet(protocol, source, sourcePort, other, port, isReply);
    }

    public boolean matches(Rule rule) {
        return matches(rule.protocol(), rule.source(), rule.destination(), rule.ports())
                && holds(rule.sourcePorts(), sourcePort);
    }

    /** An absent destination or range of ports matches all. */
    public boolean matches(Rule.Protocol which, Cidr from, @Nullable Cidr to, @Nullable Range ports) {
        return (which == Rule.Protocol.ANY || which == protocol)
                && from.contains(source)
                && (to == null || to.contains(destination))
                && holds(ports, port);
    }

    private static boolean holds(@Nullable Range ports, int port) {
        return ports == null || ports.overlaps(new Range(port, port));
    }
}
