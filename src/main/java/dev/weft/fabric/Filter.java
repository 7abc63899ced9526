package dev.weft.fabric;

import dev.weft.net.Rule;
import java.util.List;

/** What a gateway lets into its subnet. */
public sealed interface Filter {

    Filter NONE = new None();

    /** Everything passes. */
    record None() implements Filter {}

    /** The first entry that matches decides, and what matches none is dropped. */
    record Entries(List<Entry> entries) implements Filter {}

    /** Configuration that Weft did not write, and so never wants. */
    record Foreign(String text) implements Filter {}

    /**
     * @param rule always with a destination
     * @param repliesOnly match only TCP packets of an established connection, or ICMP echo replies
     */
    record Entry(Rule rule, boolean repliesOnly) {}
}
