package dev.weft.domain.ethernet;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Rule;
import java.util.List;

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

    /** Configuration that Weft did not write. It is never part of a desired state. */
    record Foreign(String text) implements Filter {}

    /**
     * @param rule a rule that always has a destination
     * @param repliesOnly whether it matches only TCP packets of an established connection, or ICMP echo replies
     */
    record Entry(Rule rule, boolean repliesOnly) {}
}
