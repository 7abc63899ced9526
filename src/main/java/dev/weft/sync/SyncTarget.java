package dev.weft.sync;

import dev.weft.device.Fence;
import java.util.List;
import java.util.Map;

/** A system that has one writer at a time: a fabric, the UFM, a firewall. A call that throws faults all its requests. */
public interface SyncTarget {

    String name();

    /** Reads the device, and sends what it lacks for these requests in bulk. */
    Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence);

    /** Reads the device, and says where each request stands. */
    Map<SyncRequest, Progress> readBack(List<SyncRequest> requests);
}
