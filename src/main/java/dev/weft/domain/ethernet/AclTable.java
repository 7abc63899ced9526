package dev.weft.domain.ethernet;

import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;

/** A switch's hardware table of ACL entries, and what a driver's rules take of it. Pure. */
public interface AclTable {

    /** How many entries the fabric's smallest switch has for Weft's ACLs. */
    int size();

    /** How many entries it takes to match a range. Those of a line's source and destination ports multiply. */
    long entriesFor(Range ports);

    /** How port ranges are counted, in a sentence for a tenant. */
    String howRangesCount();

    /** How many entries a line without ports takes. */
    default long entriesFor(Rule.Action action, Rule.Protocol protocol, boolean repliesOnly) {
        return 1;
    }

    /** How many more entries a VPC takes for each of its peers. */
    default long entriesForAPeer(long aclEntries, long subnets) {
        return 0;
    }

    /** How many more entries a VPC takes on each switch for one more leaf that routes for it. */
    default long entriesForALeaf() {
        return 0;
    }

    /** Where an entry matches a value under a mask, a range is split into aligned powers of two. */
    static long maskedBlocks(Range ports) {
        long count = 0;
        for (long first = ports.first(); first <= ports.last(); count++) {
            first += Math.min(Long.lowestOneBit(first | 0x10000), Long.highestOneBit(ports.last() - first + 1));
        }
        return count;
    }
}
