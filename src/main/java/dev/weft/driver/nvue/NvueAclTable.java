package dev.weft.driver.nvue;

import dev.weft.domain.ethernet.AclTable;
import dev.weft.platform.net.Range;

/**
 * Counts the hardware entries that {@link NvueAcl}'s ACLs take. Cumulus Linux matches port ranges on ingress only, and
 * these ACLs are outbound, so each port of a range takes one entry.
 */
record NvueAclTable(int size) implements AclTable {

    /** A tenth of what the hardware holds is left for the system's own rules. */
    static NvueAclTable inHardwareOf(int aclEntries) {
        return new NvueAclTable(aclEntries - aclEntries / 10);
    }

    @Override
    public long entriesFor(Range ports) {
        return ports.size();
    }

    @Override
    public String howRangesCount() {
        return "This network cannot match a range of ports where traffic enters a subnet, so each port of a range takes one"
                + " entry. For a wide range, DENY the few ports that must stay closed and then ALLOW any port.";
    }
}
