package dev.weft.platform.device;

import java.time.Duration;

/**
 * Guards writes to a device. A device cannot tell a writer that has lost its lease from the current one, so a driver
 * checks the fence before every write.
 */
public interface Fence {

    /** How long a write may take. The writer's lease lasts longer than this. */
    Duration writeTimeout();

    /** Throws unless the caller is still the target's only writer. */
    void beforeWrite();

    /** Reports a write that timed out, and so may still take effect. */
    void writeTimedOut();

    /** Combines two fences, for a write that needs both leases. */
    default Fence and(Fence other) {
        Fence first = this;
        return new Fence() {
            @Override
            public Duration writeTimeout() {
                return first.writeTimeout();
            }

            @Override
            public void beforeWrite() {
                first.beforeWrite();
                other.beforeWrite();
            }

            @Override
            public void writeTimedOut() {
                first.writeTimedOut();
                other.writeTimedOut();
            }
        };
    }
}
