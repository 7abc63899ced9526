package dev.weft.workflow;

import dev.weft.domain.infiniband.PartitionTarget;
import dev.weft.service.instance.AttachmentSteps;
import dev.weft.service.instance.AttachmentSteps.Direction;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * The beans that attach nodes in the isolation domains. Never rename one, because running flows refer to them by name.
 */
@Configuration(proxyBeanMethods = false)
class AttachmentDelegates {
    private final DelegateFactory delegates;
    private final AttachmentSteps attachments;
    private final DeployedModels models;

    AttachmentDelegates(DelegateFactory delegates, AttachmentSteps attachments, DeployedModels models) {
        this.delegates = delegates;
        this.attachments = attachments;
        this.models = models;
    }

    @Bean
    JavaDelegate joinPartition() {
        return delegates.onDevice(id -> attachments.stage(Direction.ATTACH, PartitionTarget.NAME, id));
    }

    @Bean
    JavaDelegate leavePartition() {
        return delegates.onDevice(id -> attachments.stage(Direction.DETACH, PartitionTarget.NAME, id));
    }

    @Bean
    GatewayCondition hasDomainToAttach() {
        return hasNext(Direction.ATTACH);
    }

    @Bean
    JavaDelegate attachNextDomain() {
        return stageNext(Direction.ATTACH);
    }

    @Bean
    GatewayCondition hasDomainToDetach() {
        return hasNext(Direction.DETACH);
    }

    @Bean
    JavaDelegate detachNextDomain() {
        return stageNext(Direction.DETACH);
    }

    /**
     * Listens to the sequence flow that leaves the step, because an end listener would also run when the step is
     * cancelled.
     */
    @Bean
    JavaDelegate markDomainDone() {
        return delegates.onOperation(attachments::markDone);
    }

    private GatewayCondition hasNext(Direction direction) {
        return delegates.conditionInContext(context ->
                attachments.hasNext(direction, context.operationId(), models.topics(context.definitionId())));
    }

    private JavaDelegate stageNext(Direction direction) {
        return delegates.onDeviceInContext(context ->
                attachments.stageNext(direction, context.operation(), models.topics(context.definitionId())));
    }
}
