package dev.weft.core.sync;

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
public record SyncCommand(
        String target,
        UUID subject,
        boolean removal,
        @Nullable Duration deadline) {
    public SyncCommand(String target, UUID subject, boolean removal) {
        this(target, subject, removal, null);
    }

    public SyncCommand within(Duration time) {
        return new SyncCommand(target, subject, removal, time);
    }
}
