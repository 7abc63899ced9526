package dev.weft.domain.ethernet;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Rule;
import java.util.List;

/** What a gateway lets into its subnet, or a routed port lets through. */
public sealed interface Filter {

    Filter NONE = new None();

    /** Everything passes. */
    record None() implements Filter {}

    /** The first entry that matches decides, and what matches none is dropped. */
    record Entries(List<Entry> entries) implements Filter {}

    /**
     * RoCEv2 passes only to and from the members, and everything else passes.
     *
     * @param tag the same on every port of the group
     */
    record Group(int tag, List<Cidr> members) implements Filter {
        public static final int ROCE_PORT = 4791;

        public boolean has(Ip address) {
            return members.stream().anyMatch(member -> member.contains(address));
        }
    }

    /** Configuration that Weft did not write, and so never wants. */
    record Foreign(String text) implements Filter {}

    /**
     * @param rule always with a destination
     * @param repliesOnly match only TCP packets of an established connection, or ICMP echo replies
     */
    record Entry(Rule rule, boolean repliesOnly) {}
}
