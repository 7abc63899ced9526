package dev.weft.platform.audit.export;

import java.time.Duration;
import java.util.List;

/** A place to which the whole audit trail is copied. */
interface AuditSink {
    Duration TIMEOUT = Duration.ofSeconds(10);

    /** Its position is stored under this. */
    String name();

    /** How long new entries may gather. */
    Duration every();

    /**
     * Returns once the other side has them all. After a failure the same lines come again, perhaps with more.
     *
     * @throws DeviceUnavailable when it may not have
     */
    void send(List<AuditFeed.Line> lines);
}
