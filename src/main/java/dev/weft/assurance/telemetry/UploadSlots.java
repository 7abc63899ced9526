package dev.weft.assurance.telemetry;

import dev.weft.platform.http.Refusal;
import dev.weft.platform.limits.Bulkheads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Limits the concurrent uploads from senders that are not authenticated yet, and so are known only by their address.
 */
final class UploadSlots {
    private static final int OF_ONE_ADDRESS = 8;
    private static final int OF_ALL = 48;

    /** The address of each export that is arriving. */
    private final List<String> arriving = new ArrayList<>();

    synchronized Bulkheads.Permit take(String address) {
        if (Collections.frequency(arriving, address) >= OF_ONE_ADDRESS) {
            throw Refusal.tooMany(OF_ONE_ADDRESS + " exports are still arriving from this address, which is the limit");
        }
        if (arriving.size() >= OF_ALL) {
            throw Refusal.tooMany("Too many exports without an Authorization header are still arriving");
        }
        arriving.add(address);
        return () -> free(address);
    }

    private synchronized void free(String address) {
        arriving.remove(address);
    }
}
