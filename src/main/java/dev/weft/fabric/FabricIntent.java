package dev.weft.fabric;

import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** What a feature wants of the frontend fabric. */
public interface FabricIntent {

    /** The present goal of each subject that is this feature's, from one consistent reading. */
    Map<UUID, Goal> render(Set<UUID> subjects);
}
