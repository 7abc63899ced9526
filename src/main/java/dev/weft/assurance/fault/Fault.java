package dev.weft.assurance.fault;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.weft.domain.ethernet.FaultEvent.Kind;
import dev.weft.domain.ethernet.FaultEvent.Origin;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Something that has gone wrong on a switch, with every event about it merged.
 *
 * @param part the port or the BGP peer; empty for the switch itself
 * @param flaps how often it has gone down again
 * @param nodes those whose traffic it bears on
 * @param setAside those of them that are not handed out meanwhile
 */
public record Fault(
        UUID id,
        Kind kind,
        String device,
        String part,
        Origin origin,
        String message,
        State status,
        int events,
        int flaps,
        List<String> tenants,
        List<String> nodes,
        List<String> setAside,
        UUID operationId,
        @JsonIgnore @Nullable String taskId,
        Instant openedAt,
        Instant changedAt) {
    public enum State {
        DOWN,
        /** Up again, and not yet for long enough. */
        RECOVERING,
        CLOSED
    }

    String title() {
        return switch (kind) {
            case SWITCH -> "switch " + device;
            case LINK -> "the link on " + device + ":" + part;
            case BGP -> "the BGP session of " + device + " with " + part;
            case CONFIGURATION -> "the configuration of " + device;
        };
    }

    /** As a node's reason for maintenance. */
    String reason() {
        return "Fault " + id + " of " + title();
    }
}
