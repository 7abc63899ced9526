package dev.weft.platform.device;

import java.time.Duration;

/** Devices cannot tell an ousted writer from the present one, so a driver asks here before every write. */
public interface Fence {

    /** How long a write may take. The right to write outlasts it. */
    Duration writeTimeout();

    /** Throws unless the caller is still the target's one writer. */
    void beforeWrite();

    /** Reports a write that got no answer in time, and so may yet take effect. */
    void writeTimedOut();

    /** For a write that needs both rights. */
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
