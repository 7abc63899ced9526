package dev.weft.fabric;

import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** What the features want of the frontend fabric. */
public interface FabricIntent {

    /** Each subject's goal at its present stage, from one consistent reading. A subject that is gone has none. */
    Map<UUID, Goal> render(Set<UUID> subjects);
}
