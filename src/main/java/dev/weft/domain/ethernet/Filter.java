package dev.weft.domain.ethernet;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Rule;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A packet filter, which decides what a gateway lets into its subnet or what a routed port lets through. */
public sealed interface Filter {

    Filter NONE = new None();

    /** Everything passes. */
    record None() implements Filter {}

    /** An ACL. The first entry that matches decides, and a packet that matches none is dropped. */
    record Entries(List<Entry> entries) implements Filter {}

    /**
     * Isolates a job's ports. RoCEv2 passes only to and from the members, and all other traffic passes.
     *
     * @param tag the group's ID, which is the same on every port of the group
     */
    record Group(int tag, List<Cidr> members) implements Filter {
        public static final int ROCE_PORT = 4791;

        public boolean has(Ip address) {
            return members.stream().anyMatch(member -> member.contains(address));
        }
    }

    /**
     * Confines a tenant's management segment. Its gateway routes only between the segment's own addresses and the
     * provider's services, so a host can neither reach anything else nor send with another's address.
     */
    record ServicesOnly(Cidr subnet, List<Cidr> services) implements Filter {
        public ServicesOnly {
            services = Cidr.inOrder(services);
        }

        /** The ACL for what the segment's hosts send to the gateway. */
        public Entries fromHosts() {
            return new Entries(
                    services.stream().map(service -> allow(subnet, service)).toList());
        }

        /** The ACL for what the gateway routes into the segment. */
        public Entries toHosts() {
            return new Entries(
                    services.stream().map(service -> allow(service, subnet)).toList());
        }

        /** Returns the filter that has exactly these two ACLs, if there is one. */
        public static Optional<Filter> of(Filter fromHosts, Filter toHosts) {
            if (!(fromHosts instanceof Entries sent) || sent.entries().isEmpty()) {
                return Optional.empty();
            }
            ServicesOnly filter = new ServicesOnly(
                    sent.entries().get(0).rule().source(),
                    sent.entries().stream()
                            .flatMap(entry -> Stream.ofNullable(entry.rule().destination()))
                            .toList());
            return filter.fromHosts().equals(fromHosts) && filter.toHosts().equals(toHosts)
                    ? Optional.of(filter)
                    : Optional.empty();
        }

        private static Entry allow(Cidr source, Cidr destination) {
            return new Entry(new Rule(Rule.Action.ALLOW, Rule.Protocol.ANY, source, destination, null, null), false);
        }
    }

    /** Configuration that Weft did not write. It is never part of a desired state. */
    record Foreign(String text) implements Filter {}

    /**
     * @param rule a rule that always has a destination
     * @param repliesOnly whether it matches only TCP packets of an established connection, or ICMP echo replies
     */
    record Entry(Rule rule, boolean repliesOnly) {}
}
