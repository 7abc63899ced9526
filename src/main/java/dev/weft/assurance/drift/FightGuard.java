package dev.weft.assurance.drift;

import dev.weft.device.DeviceText;
import dev.weft.device.Fence;
import dev.weft.sync.Progress;
import dev.weft.sync.SyncRequest;
import dev.weft.sync.SyncTarget;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Turns a repair that keeps being undone into an incident. Retrying that lets it go ahead, once. */
@Component
record FightGuard(Drifts drifts, DriftSettings settings) implements SyncTarget {
    static final String NAME = "repairs";
    private static final String CONTESTED = "Somebody keeps changing this back";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence) {
        return readBack(requests);
    }

    /** A retried request still has the reason for which it was stopped. */
    @Override
    public Map<SyncRequest, Progress> readBack(List<SyncRequest> requests) {
        return SyncRequest.answer(
                requests,
                request -> request.lastSeen().startsWith(CONTESTED)
                        ? new Progress.Done()
                        : new Progress.Refused(
                                DeviceText.shorten("%s, after %d repairs. Find out who, and then retry. %s"
                                        .formatted(
                                                CONTESTED,
                                                settings.mostRepairs(),
                                                drifts.get(request.subject()).summary()))));
    }
}
