package dev.weft.core.isolation;

import dev.weft.core.inventory.Node;
import java.util.UUID;

/**
 * A node that is assigned to a tenant as an instance.
 *
 * @param connected whether its ports may be in the tenant's networks. This is true from before the first device write
 *     until their removal has been read back, so that a change in progress is never mistaken for a breach
 * @param ready whether it has been handed over, and no flow is changing it
 */
public record NodeAssignment(
        UUID instanceId, String tenant, String project, Node node, boolean connected, boolean ready) {

    public Fact.Subject asSubject() {
        return new Fact.Subject(tenant, project, instanceId, node.name());
    }
}
