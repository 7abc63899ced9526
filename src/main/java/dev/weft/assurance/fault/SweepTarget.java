package dev.weft.assurance.fault;

import dev.weft.assurance.drift.Sweeper;
import dev.weft.core.sync.Progress;
import dev.weft.core.sync.SyncRequest;
import dev.weft.core.sync.SyncTarget;
import dev.weft.platform.device.Fanout;
import dev.weft.platform.device.Fence;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/**
 * Runs a sweep as a reconciliation target, so that all waiting faults share one sweep. Like any other, that sweep
 * starts the repairs that the settings allow.
 */
@Component
class SweepTarget implements SyncTarget, AutoCloseable {
    static final String NAME = "sweep";

    // The sweep runs on its own thread, so that the repairs' flows do not start inside the Camunda command that runs
    // the reconciliation.
    private final Fanout thread = new Fanout(NAME, 1);
    private final ObjectProvider<Sweeper> sweeper;
    private final FaultSettings settings;

    SweepTarget(ObjectProvider<Sweeper> sweeper, FaultSettings settings) {
        this.sweeper = sweeper;
        this.settings = settings;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Duration gatherTime() {
        return settings.gather();
    }

    @Override
    public Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence) {
        thread.map(List.of(sweeper.getObject()), one -> {
            one.sweep();
            return one;
        });
        return readBack(requests);
    }

    @Override
    public Map<SyncRequest, Progress> readBack(List<SyncRequest> requests) {
        return SyncRequest.answer(requests, request -> new Progress.Done());
    }

    @Override
    public void close() {
        thread.close();
    }
}
