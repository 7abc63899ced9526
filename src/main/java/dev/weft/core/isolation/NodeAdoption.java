package dev.weft.core.isolation;

import dev.weft.core.inventory.Hardware;
import java.util.List;

/** Takes over what connects adopted servers in one domain, without the request having to name it. It writes to no device. */
public interface NodeAdoption {
    /** Runs in the adoption's transaction, and refuses the request if the servers cannot be adopted as they are. */
    void adopt(Inspection inspection, String tenant, List<Hardware> nodes);

    /** Undoes the adoption, in the transaction that has deleted the servers' records. */
    void letGo(String tenant, List<Hardware> nodes);
}
