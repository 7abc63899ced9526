package dev.weft.service.underlay.build;

import dev.weft.core.inventory.Fabric;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One build of a plan.
 *
 * @param atOnce the most leaves in one wave
 * @param wave the current wave, counted from 1
 */
public record Deployment(
        UUID id,
        UUID planId,
        int revision,
        Fabric fabric,
        UUID operationId,
        int atOnce,
        Stage stage,
        int wave,
        List<String> notes,
        @Nullable String taskId,
        @Nullable String decidedBy,
        @Nullable String comment) {

    public enum Stage {
        COMPARING,
        AWAITING_APPROVAL,
        APPROVED,
        APPLYING,
        CHECKING,
        ROLLING_BACK,
        BUILT,
        UNCHANGED,
        REJECTED,
        ROLLED_BACK,
        /** Refused or cancelled before anything was sent. */
        ABANDONED
    }
}
