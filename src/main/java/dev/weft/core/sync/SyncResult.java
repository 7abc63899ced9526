package dev.weft.core.sync;

import java.util.UUID;

/**
 * The stored result of a request, which has not yet been delivered to its flow.
 *
 * @param waiter the engine's ID of the execution that waits for it
 */
public record SyncResult(long generation, UUID operationId, String waiter, Verdict verdict, String reason) {

    public enum Verdict {
        DONE,
        REFUSED,
        FAULTED
    }
}
