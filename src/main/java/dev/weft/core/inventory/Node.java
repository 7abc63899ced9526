package dev.weft.core.inventory;

import dev.weft.platform.net.Guid;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A server of the site.
 *
 * @param retiredGuids of a replaced adapter, until they have been read back out of their partitions
 * @param maintenance why it is not to be handed out; a tenant that has it keeps it
 * @param holder the instance that has it
 * @param failedAt when it last could not be handed over, unless it has been since
 */
public record Node(
        Hardware hardware,
        State state,
        List<Guid> retiredGuids,
        @Nullable String maintenance,
        @Nullable UUID holder,
        @Nullable String tenant,
        @Nullable Instant failedAt) {
    public enum State {
        AVAILABLE,
        MAINTENANCE,
        ALLOCATED,
        /** Given back, and not yet read back as isolated and wiped. */
        QUARANTINED
    }

    public String name() {
        return hardware.name();
    }

    Stream<Hardware.Part> parts() {
        return Stream.concat(hardware.parts().stream(), retiredGuids.stream().map(Hardware.Part::of));
    }
}
