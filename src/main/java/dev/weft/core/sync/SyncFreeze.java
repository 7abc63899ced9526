package dev.weft.core.sync;

import java.util.List;
import java.util.Map;

/** Keeps some requests from their device. It is asked before every pass that may write, however a request got there. */
public interface SyncFreeze {
    /** Those of the requests that must wait, each with the reason. */
    Map<SyncRequest, String> frozenAmong(List<SyncRequest> requests);
}
