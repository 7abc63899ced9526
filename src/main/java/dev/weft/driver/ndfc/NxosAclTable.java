package dev.weft.driver.ndfc;

import dev.weft.domain.ethernet.AclTable;
import dev.weft.platform.net.Range;

/**
 * Counts the hardware entries that {@link NxosAcl}'s ACLs take. The egress TCAM has no range checks, so NX-OS expands a
 * port range into masked blocks.
 */
record NxosAclTable(int size) implements AclTable {

    @Override
    public long entriesFor(Range ports) {
        return AclTable.maskedBlocks(ports);
    }

    @Override
    public String howRangesCount() {
        return "A range of ports takes up to 30 entries.";
    }
}
