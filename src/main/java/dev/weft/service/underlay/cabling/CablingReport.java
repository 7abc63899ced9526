package dev.weft.service.underlay.cabling;

import dev.weft.domain.ethernet.CableSurvey.Sighting;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

/**
 * How the cables differ from the plan. Stored as JSON.
 *
 * @param confirmed cables that were seen where they are planned
 * @param unverified cables that may be right: the source does not show them, or their far end has no name that is known
 * @param unread the plan's switches of which the source says nothing
 * @param miscabled the nodes that are not handed out for it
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

    /** Both lists hold cables, each with both its ends. */
    @Schema(name = "CablingFinding")
    public record Fault(Code code, String message, List<Sighting> planned, List<Sighting> found) {}

    public boolean matchesPlan() {
        return findings.isEmpty() && unread.isEmpty();
    }
}
