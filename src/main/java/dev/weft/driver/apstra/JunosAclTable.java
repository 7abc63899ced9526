package dev.weft.driver.apstra;

import dev.weft.domain.ethernet.AclTable;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;

/** Counts the hardware entries that the terms written by {@link FilterTerms} take. */
record JunosAclTable(int size) implements AclTable {
    /**
     * The entries that protect one address of a switch: four accept ICMP, DHCP, BFD and BGP, and one discards the rest.
     */
    private static final int FOR_AN_ADDRESS = 5;

    @Override
    public long entriesFor(Range ports) {
        return AclTable.maskedBlocks(ports);
    }

    @Override
    public String howRangesCount() {
        return "A range of ports takes up to 30 entries, and each peer of a VPC takes a copy of its ACLs.";
    }

    /**
     * TCP replies have no term of their own, since every deny excludes them. A deny of all protocols needs two extra
     * terms to do so.
     */
    @Override
    public long entriesFor(Rule.Action action, Rule.Protocol protocol, boolean repliesOnly) {
        if (repliesOnly) {
            return protocol == Rule.Protocol.TCP ? 0 : 2;
        }
        return action == Rule.Action.DENY && protocol == Rule.Protocol.ANY ? 3 : 1;
    }

    /** Traffic is filtered where it comes from, so a peer's filter repeats the VPC's ACLs and protects its gateways. */
    @Override
    public long entriesForAPeer(long aclEntries, long subnets) {
        return aclEntries + FOR_AN_ADDRESS * subnets;
    }

    /** The zone has a loopback on each of its leaves, and its filter protects them all. */
    @Override
    public long entriesForALeaf() {
        return FOR_AN_ADDRESS;
    }
}
