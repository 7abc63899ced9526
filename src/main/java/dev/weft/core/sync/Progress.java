package dev.weft.core.sync;

import static java.util.stream.Collectors.joining;

import dev.weft.platform.device.DeviceText;
import dev.weft.platform.device.Rejection;
import java.util.List;
import java.util.Set;

/** The state of one request after a target has worked on it. */
public sealed interface Progress {

    /** A read shows that the device has the desired state. */
    record Done() implements Progress {}

    /** These changes have been sent. A later read shows whether they took effect. */
    record Sent(Set<String> changes) implements Progress {}

    /** The device is still rolling changes out. */
    record Underway(String lastSeen) implements Progress {}

    /** The changes that were sent have taken effect, and further changes can now be sent. */
    record MoreToSend() implements Progress {}

    /**
     * The request must wait for something that retries cannot speed up, such as a switch that is down. The wait uses up
     * no retries, and is limited only by the deadline.
     */
    record Later(String obstacle) implements Progress {}

    /** Something failed, and a retry may succeed. */
    record Faulted(String reason) implements Progress {}

    /** A person must decide whether to continue, so the request becomes an incident without any retry. */
    record Stopped(String reason) implements Progress {}

    /** The device will not make the change. */
    record Refused(String reason) implements Progress {}

    /** Returns the state of a request whose changes were sent, given the device's rejections of them, if any. */
    static Progress ofWrite(Set<String> changes, List<Rejection> rejections) {
        if (rejections.isEmpty()) {
            return new Sent(changes);
        }
        String reason = DeviceText.shorten(
                rejections.stream().map(no -> no.object() + ": " + no.reason()).collect(joining("; ")));
        return rejections.stream().allMatch(Rejection::passing) ? new Faulted(reason) : new Refused(reason);
    }
}
