package dev.weft.assurance.drift;

import dev.weft.core.sync.Progress;
import dev.weft.core.sync.SyncCommand;
import dev.weft.core.sync.SyncRequest;
import dev.weft.core.sync.SyncTarget;
import dev.weft.platform.device.DeviceText;
import dev.weft.platform.device.Fence;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Raises an incident for a repair that keeps being undone. Retrying the incident lets the repair run once more. */
@Component
record RepairLoopGuard(Drifts drifts, DriftSettings settings) implements SyncTarget {
    static final String NAME = "repairs";
    private static final String CONTESTED = "Somebody keeps changing this back";

    /** Returns a sync command that completes at once and writes nothing. */
    static SyncCommand nothing(UUID driftId) {
        return new SyncCommand(NAME, driftId, true);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence) {
        return readBack(requests);
    }

    /**
     * Stops a request the first time. A retried request still has the reason for which it was stopped, and so passes.
     */
    @Override
    public Map<SyncRequest, Progress> readBack(List<SyncRequest> requests) {
        return SyncRequest.answer(
                requests,
                request -> request.removal() || request.lastSeen().startsWith(CONTESTED)
                        ? new Progress.Done()
                        : new Progress.Stopped(
                                DeviceText.shorten("%s, after %d repairs. Find out who, and then retry or cancel. %s"
                                        .formatted(
                                                CONTESTED,
                                                settings.mostRepairs(),
                                                drifts.get(request.subject()).summary()))));
    }
}
