package dev.weft.core.sync;

import java.util.List;
import java.util.Map;

/**
 * Keeps some requests from being sent to their device. It is consulted before every reconciliation run that may write,
 * so it also covers requests that were queued earlier or retried.
 */
public interface SyncFreeze {
    /** Returns the requests that must wait, each with the reason. */
    Map<SyncRequest, String> frozenAmong(List<SyncRequest> requests);
}
