package dev.weft.service.underlay.cabling;

import dev.weft.domain.ethernet.CableSurvey.ObservedCable;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

/**
 * How the cables differ from the plan. Stored as JSON.
 *
 * @param confirmed cables that were seen where they are planned
 * @param unverified cables that may be right, but that the source does not show or whose far end has no known name
 * @param unread the plan's switches for which the source has no data
 * @param miscabled the nodes that are withheld from allocation because of their cabling
 */
public record CablingReport(
        int confirmed, int unverified, List<String> unread, List<Fault> findings, List<String> miscabled) {
    /** Clients depend on these names. */
    public enum Code {
        MISSING,
        UNEXPECTED,
        SWAPPED,
        WRONG_RAIL,
        INVENTORY_DIFFERS
    }

    /** One difference from the plan, with the planned and the discovered cables that it concerns. */
    @Schema(name = "CablingFinding")
    public record Fault(Code code, String message, List<ObservedCable> planned, List<ObservedCable> found) {}

    public boolean matchesPlan() {
        return findings.isEmpty() && unread.isEmpty();
    }
}
