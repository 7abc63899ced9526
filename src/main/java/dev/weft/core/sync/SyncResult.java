package dev.weft.core.sync;

import java.util.UUID;

/**
 * A stored result that has yet to reach its flow.
 *
 * @param waiter the engine's handle on the waiting step
 */
public record SyncResult(long generation, UUID operationId, String waiter, Verdict verdict, String reason) {

    public enum Verdict {
        DONE,
        REFUSED,
        FAULTED
    }
}
