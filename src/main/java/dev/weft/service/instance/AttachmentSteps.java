package dev.weft.service.instance;

import dev.weft.core.isolation.IsolationDomains;
import dev.weft.core.isolation.NodeAttachment;
import dev.weft.core.operation.Operation;
import dev.weft.core.sync.SyncCommand;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * The steps that attach a node to its tenant in an isolation domain, and detach it. A model may have a dedicated step
 * for a domain, and handles all other domains in a loop, one at a time. Each step is idempotent.
 */
@Service
@Transactional(propagation = Propagation.MANDATORY)
public class AttachmentSteps {
    public enum Direction {
        ATTACH,
        DETACH;

        private SyncCommand stage(NodeAttachment attachment, UUID instanceId) {
            return this == ATTACH ? attachment.attach(instanceId) : attachment.detach(instanceId);
        }
    }

    private final IsolationDomains domains;
    private final AttachmentProgress progress;

    AttachmentSteps(IsolationDomains domains, AttachmentProgress progress) {
        this.domains = domains;
        this.progress = progress;
    }

    /** Stages the change in a domain that has a dedicated step in the model. */
    public SyncCommand stage(Direction direction, String target, UUID instanceId) {
        return direction.stage(
                domains.attachmentOn(target)
                        .orElseThrow(() -> new IllegalStateException("No domain attaches nodes on " + target)),
                instanceId);
    }

    /** @param named the targets that have a step of their own in the flow's model */
    public boolean hasNext(Direction direction, UUID operationId, Set<String> named) {
        return next(direction, operationId, named).isPresent();
    }

    /**
     * Stages the change in the loop's next domain. It picks the same domain until {@link #markDone} has been called.
     */
    public SyncCommand stageNext(Direction direction, Operation operation, Set<String> named) {
        NodeAttachment attachment = next(direction, operation.id(), named)
                .orElseThrow(() -> new IllegalStateException("No domain is left for operation " + operation.id()));
        progress.begin(operation.id(), direction, attachment.target());
        return direction.stage(attachment, operation.resourceId());
    }

    /** Call it only when the command of {@link #stageNext} has been read back. */
    public void markDone(Operation operation) {
        progress.finish(operation.id());
    }

    private Optional<NodeAttachment> next(Direction direction, UUID operationId, Set<String> named) {
        List<NodeAttachment> unnamed = domains.attachments().stream()
                .filter(attachment -> !named.contains(attachment.target()))
                .toList();
        if (unnamed.isEmpty()) {
            return Optional.empty();
        }
        Set<String> done = progress.done(operationId, direction);
        return unnamed.stream()
                .filter(attachment -> !done.contains(attachment.target()))
                .findFirst();
    }
}
