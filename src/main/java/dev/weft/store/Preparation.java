package dev.weft.store;

import org.springframework.context.SmartLifecycle;

/** Work that is done at each start, once the database is ready and before the port opens. */
public abstract class Preparation implements SmartLifecycle {
    private final int phase;
    private volatile boolean done;

    /** @param phase the lower goes first */
    protected Preparation(int phase) {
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
