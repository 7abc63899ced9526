package dev.weft.operation;

import java.util.List;

/** What a request would change on the devices. */
public record DryRun(List<PlannedChange> changes) {

    public record PlannedChange(String target, String summary) {}
}
