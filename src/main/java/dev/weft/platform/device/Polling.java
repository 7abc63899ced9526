package dev.weft.platform.device;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Polls for the result of a write, on a device that accepts writes asynchronously. It does not wait for the rollout to
 * the switches, which is left to the reconciliation's timer.
 */
public final class Polling {
    private static final long LONGEST_PAUSE_MILLIS = 500;

    private Polling() {}

    /**
     * Polls until there is a result, and renews the lease meanwhile. After the write timeout it fails in the same way
     * as a write that gets no reply.
     */
    public static <T> T verdict(String what, Fence fence, Supplier<Optional<T>> ask) {
        long deadline = System.nanoTime() + fence.writeTimeout().toNanos();
        for (long pause = 20; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            Optional<T> answer = ask.get();
            if (answer.isPresent()) {
                return answer.get();
            }
            if (System.nanoTime() - deadline > 0) {
                fence.writeTimedOut();
                throw new DeviceUnavailable(
                        what + " got no result within " + fence.writeTimeout().toSeconds() + " s");
            }
            new CompletableFuture<Boolean>()
                    .completeOnTimeout(true, pause, TimeUnit.MILLISECONDS)
                    .join();
            fence.beforeWrite();
        }
    }
}
