package dev.weft.testing;

import dev.weft.platform.device.Fence;
import java.time.Duration;

/** A fence that allows every write, and counts the writes and their timeouts. */
public final class OpenFence implements Fence {
    private final Duration timeout;
    private int writes;
    private int timeouts;

    public OpenFence() {
        this(Duration.ofSeconds(30));
    }

    public OpenFence(Duration timeout) {
        this.timeout = timeout;
    }

    @Override
    public Duration writeTimeout() {
        return timeout;
    }

    @Override
    public void beforeWrite() {
        writes++;
    }

    @Override
    public void writeTimedOut() {
        timeouts++;
    }

    public int writes() {
        return writes;
    }

    public int timeouts() {
        return timeouts;
    }
}
