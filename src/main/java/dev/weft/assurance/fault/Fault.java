package dev.weft.assurance.fault;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.weft.domain.ethernet.FaultEvent.Kind;
import dev.weft.domain.ethernet.FaultEvent.Origin;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Something that has gone wrong on a switch. All events about it are merged into one fault.
 *
 * @param part the port or the BGP peer; empty for the switch itself
 * @param flaps how often it has gone down again while it was recovering
 * @param nodes the nodes whose traffic it affects
 * @param setAside those of the nodes that are not handed out while the fault is open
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
        /** It is up again, but has not stayed up long enough to be closed. */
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

    /** Returns the maintenance reason that is recorded on the nodes which this fault takes out of use. */
    String reason() {
        return "Fault " + id + " of " + title();
    }
}
