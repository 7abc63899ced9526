package dev.weft.core.sync;

import dev.weft.platform.device.Fence;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A system that has one writer at a time: a fabric, the UFM, a firewall. What flows only wait for, such as agents'
 * check-ins, is a target too, so that one process polls for them all. A device that is away faults all the
 * requests of a call. After any other failure the call is repeated on parts of them, so that the culprit fails alone.
 */
public interface SyncTarget {
    /** The changes that some subjects' stages call for. Reads the device, and writes nothing. */
    @FunctionalInterface
    interface Preview {
        Stream<String> changes(boolean seesDevices);
    }

    /** One that is only waited for, and is sent nothing. */
    interface Watched extends SyncTarget {
        @Override
        default Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence) {
            return SyncRequest.answer(requests, request -> new Progress.Sent(Set.of()));
        }
    }

    String name();

    /** Reads the device, and sends what it lacks for these requests in bulk. */
    Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence);

    /** Reads the device, and says where each request stands. */
    Map<SyncRequest, Progress> readBack(List<SyncRequest> requests);

    /** Renders the subjects now, in the caller's transaction, and leaves the device for later. */
    default Preview preview(Set<UUID> subjects) {
        return seesDevices -> Stream.empty();
    }

    /**
     * The changes of each of a flow's steps, given this target's previews of them in order. A target overrides it if
     * a step's changes depend on what the earlier steps would have done.
     */
    default List<List<String>> changesOf(List<Preview> steps, boolean seesDevices) {
        return steps.stream().map(step -> step.changes(seesDevices).toList()).toList();
    }

    /** Whether a batch that is still rolling out holds back the next, so that requests share deploys. */
    default boolean sharesDeploys() {
        return false;
    }

    /** How long the first request of a batch waits for company. */
    default Duration gatherTime() {
        return Duration.ZERO;
    }
}
