package dev.weft.driver.apstra;

import dev.weft.platform.device.Fence;
import dev.weft.platform.device.Polling;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The time for which a fault is tolerated after a write. Apstra builds a staged change in the background, so a fault
 * that shows just after a write may clear by itself.
 */
record BuildGracePeriod(Duration limit) {
    /** Repeats the attempt until it finds no faults or the time is up, and returns the faults that it found last. */
    Map<String, String> untilClear(String what, Fence fence, Supplier<Map<String, String>> attempt) {
        // This must end before the write times out, or one zone's lasting fault would fail the whole batch.
        long deadline = System.nanoTime()
                + Math.min(limit.toNanos(), fence.writeTimeout().toNanos() / 2);
        return Polling.verdict(
                what,
                fence,
                () -> Optional.of(attempt.get())
                        .filter(faults -> faults.isEmpty() || System.nanoTime() - deadline > 0));
    }
}
