package dev.weft.core.sync;

import static java.util.stream.Collectors.joining;

import dev.weft.platform.device.DeviceText;
import dev.weft.platform.device.Rejection;
import java.util.List;
import java.util.Set;

/** Where one request stands after a target has worked on it. */
public sealed interface Progress {

    /** A read shows the device as wanted. */
    record Done() implements Progress {}

    /** These changes have been sent; a read will tell what became of them. */
    record Sent(Set<String> changes) implements Progress {}

    /** The device is still rolling changes out. */
    record Underway(String lastSeen) implements Progress {}

    /** What was sent has landed, and further changes are now possible. */
    record MoreToSend() implements Progress {}

    /** Something is in the way that no retry hastens, such as a switch that is down. Only the deadline bounds it. */
    record Later(String obstacle) implements Progress {}

    /** Something failed that may work later. */
    record Faulted(String reason) implements Progress {}

    /** Only a person can say whether to go on, so it becomes an incident without further attempts. */
    record Stopped(String reason) implements Progress {}

    /** The device will not make the change. */
    record Refused(String reason) implements Progress {}

    /** Where a request stands whose changes were sent, and met these rejections. */
    static Progress ofWrite(Set<String> changes, List<Rejection> rejections) {
        if (rejections.isEmpty()) {
            return new Sent(changes);
        }
        String reason = DeviceText.shorten(
                rejections.stream().map(no -> no.object() + ": " + no.reason()).collect(joining("; ")));
        return rejections.stream().allMatch(Rejection::passing) ? new Faulted(reason) : new Refused(reason);
    }
}
