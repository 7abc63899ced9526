package dev.weft.sync;

import java.util.Set;
import java.util.UUID;

/**
 * A need in the queue. It commits together with its stage, so a pass that sees it renders that intent or a later one.
 *
 * @param written the changes already sent for it, which are not sent again while they roll out
 */
public record SyncRequest(
        long generation, UUID subject, boolean removal, String correlationId, Set<String> written, int faults) {}
