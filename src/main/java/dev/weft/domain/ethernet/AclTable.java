package dev.weft.domain.ethernet;

import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;

/** Describes a switch's hardware table of ACL entries, and calculates how many entries a driver's rules use. */
public interface AclTable {

    /** How many entries the fabric's smallest switch has for Weft's ACLs. */
    int size();

    /**
     * How many entries it takes to match a port range. The counts for a line's source and destination ports multiply.
     */
    long entriesFor(Range ports);

    /** Explains how port ranges are counted, in one sentence that is shown to tenants. */
    String howRangesCount();

    /** How many entries a line without ports takes. */
    default long entriesFor(Rule.Action action, Rule.Protocol protocol, boolean repliesOnly) {
        return 1;
    }

    /** How many more entries a VPC takes for each of its peers. */
    default long entriesForAPeer(long aclEntries, long subnets) {
        return 0;
    }

    /** How many more entries a VPC takes on each switch for each additional leaf that routes its traffic. */
    default long entriesForALeaf() {
        return 0;
    }

    /**
     * Counts the entries for a port range on hardware that matches a value under a mask. Such hardware splits the range
     * into aligned blocks whose sizes are powers of two.
     */
    static long maskedBlocks(Range ports) {
        long count = 0;
        for (long first = ports.first(); first <= ports.last(); count++) {
            first += Math.min(Long.lowestOneBit(first | 0x10000), Long.highestOneBit(ports.last() - first + 1));
        }
        return count;
    }
}
