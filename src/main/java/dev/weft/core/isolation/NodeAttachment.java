package dev.weft.core.isolation;

import dev.weft.core.inventory.Hardware;
import dev.weft.core.sync.SyncCommand;
import java.util.UUID;

/**
 * How a domain gives a node to a tenant and takes it away again. Each method records the desired state in the caller's
 * transaction and may run twice. The flow then waits until the returned command has been read back.
 */
public interface NodeAttachment {

    /** The target that the commands go to. It is the {@code camunda:topic} of the step that sends them. */
    String target();

    /** What a node joins, as an operation's timeline names it, such as "NVLink partition". */
    default String noun() {
        return target() + " network";
    }

    /** Whether the node has a port in this domain. */
    default boolean appliesTo(Hardware node) {
        return true;
    }

    /** Reserves what the tenant needs before it gets a node. The caller holds the tenant's lock. */
    default void reserveFor(String tenant) {}

    SyncCommand attach(UUID instanceId);

    SyncCommand detach(UUID instanceId);
}
