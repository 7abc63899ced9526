package dev.weft.service.underlay.cabling;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One comparison of a plan with the discovered cables.
 *
 * @param report null until the cables have been read and compared
 */
public record Validation(
        UUID id,
        UUID planId,
        int revision,
        UUID operationId,
        Source source,
        @Nullable CablingReport report) {
    public enum Source {
        /** The LLDP neighbours that the switches, or their controller, report. */
        LLDP,
        NETQ,
        UFM
    }
}
