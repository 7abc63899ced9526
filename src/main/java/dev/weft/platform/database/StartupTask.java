package dev.weft.platform.database;

import org.springframework.context.SmartLifecycle;

/** Work that is done at each start, once the database is ready and before the port opens. */
public abstract class StartupTask implements SmartLifecycle {
    private final int phase;
    private volatile boolean done;

    /** @param phase tasks with a lower phase run first */
    protected StartupTask(int phase) {
        this.phase = phase;
    }

    protected abstract void prepare();

    @Override
    public void start() {
        prepare();
        done = true;
    }

    @Override
    public void stop() {
        done = false;
    }

    @Override
    public boolean isRunning() {
        return done;
    }

    @Override
    public int getPhase() {
        return phase;
    }
}
