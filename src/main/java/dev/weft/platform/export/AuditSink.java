package dev.weft.platform.export;

import java.time.Duration;
import java.util.List;

/** A destination to which the whole audit trail is copied. */
interface AuditSink {
    Duration TIMEOUT = Duration.ofSeconds(10);

    /** The name under which the sink's position in the feed is stored. */
    String name();

    /** How long new entries may accumulate before they are sent. */
    Duration every();

    /**
     * Sends the lines, and returns once the destination has all of them. After a failure the same lines are sent again,
     * possibly with newer ones added.
     *
     * @throws DeviceUnavailable if the destination may not have received them all
     */
    void send(List<AuditFeed.Line> lines);
}
