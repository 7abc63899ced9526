package dev.weft.service.underlay.cabling;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One comparison of a plan with the cables.
 *
 * @param report none until the cables have been read
 */
public record Validation(
        UUID id,
        UUID planId,
        int revision,
        UUID operationId,
        Source source,
        @Nullable CablingReport report) {
    public enum Source {
        /** As the switches, or their controller, have heard it. */
        LLDP,
        NETQ,
        UFM
    }
}
