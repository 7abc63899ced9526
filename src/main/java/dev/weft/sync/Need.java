package dev.weft.sync;

import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a device step asks for, once it has advanced a stage.
 *
 * @param subject the resource whose intent the target should hold
 * @param removal whether IDs are freed on the strength of the answer
 * @param deadline after which the need counts as refused; without one, {@code weft.sync.deadline} makes it an incident
 */
public record Need(
        String target,
        UUID subject,
        boolean removal,
        @Nullable Duration deadline) {
    public Need(String target, UUID subject, boolean removal) {
        this(target, subject, removal, null);
    }

    public Need within(Duration time) {
        return new Need(target, subject, removal, time);
    }
}
