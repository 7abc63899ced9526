package dev.weft.workflow;

import dev.weft.core.sync.SyncRequests;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.springframework.stereotype.Component;

/**
 * The topic of a device step whose target varies, as in {@code ${requestedTarget.of(execution)}}. The engine evaluates
 * it after the step's start listener has queued its request.
 */
@Component("requestedTarget")
public final class RequestedTarget {
    private final SyncRequests requests;

    RequestedTarget(SyncRequests requests) {
        this.requests = requests;
    }

    public String of(DelegateExecution execution) {
        return requests.targetOf(execution.getId());
    }
}
