package dev.weft.sync;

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

    /** Something failed that may work later. */
    record Faulted(String reason) implements Progress {}

    /** The device will not make the change. */
    record Refused(String reason) implements Progress {}
}
